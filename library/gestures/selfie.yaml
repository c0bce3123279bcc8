# Holds a phone out, and poses for it.
version: 2
mood: happy
loop: [1.15, 1.95]
lag: {head: 0.06, hands: 0.05}
spares: left
props: [phone]
keys:
  - {time: 0, hip: [0, 1], hip_tilt: 0, lean: 0, tilt: 0, curl: 0, bend: 0, twist: 0, nod: 0, head_turn: 0,
     head_tilt: 0, mouth: 0, brows: 0, smile: 0, right_shoulder: [0, 0],
     hands: {at: [0.08, -0.97, 0.1], elbow: 0, roll: 0, wrist: 0, wag: 0, open: 0}}
  - {time: 0.28, lean: 3, curl: 8, nod: 16, right_hand: {at: [0.48, -0.35, 0.05], roll: 60, shape: grip}}
  # The phone finds its angle first, and then the body finds its own.
  - {time: 0.7, hip: [0.01, 1], lean: -4, curl: -8, twist: 8, nod: -12, head_turn: -22, right_shoulder: [8, 16],
     right_hand: {at: [0.86, 0.2, 0.34], palm: back, open: 30}, left_hand: [0.25, -0.78, 0.16]}
  - {time: 1.15, ease: overshoot, hip: [0.02, 0.98, -0.08], hip_tilt: 8, lean: -8, tilt: 8, curl: -14, bend: 10,
     twist: 10, nod: -10, head_turn: -26, head_tilt: 12, smile: 1, brows: 0.6,
     right_hand: {at: [0.88, 0.22, 0.34], palm: back, open: 30},
     left_hand: {at: [0.3, -0.1, 1.9], from: head, palm: ahead, fingers: [0, 1, 0.25], elbow: [0.3, -1, 0.7], shape: peace}}
  - {time: 1.55, head_tilt: 17, nod: -6, mouth: 0.3, right_hand: [0.87, 0.27, 0.33]}
  - {time: 1.95, like: 1.15, mouth: 0}
  - {time: 2.35, like: 0.28, head_turn: 0, head_tilt: 0,
     left_hand: {at: [0.25, -0.8, 0.14], roll: 0, wrist: 0, wag: 0, shape: relaxed}}
  - {time: 2.75, like: 0, right_hand: {shape: relaxed}}
