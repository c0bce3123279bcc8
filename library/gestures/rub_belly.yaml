# Rubs a full belly.
version: 2
mood: happy
loop: [0.55, 1.35]
repeat: 2
lag: {head: 0.1, hands: 0.03}
spares: left
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, nod: 0, head_tilt: 0, eyes_shut: 0, smile: 0, shoulders: [0, 0],
     hands: {at: [0.08, -0.97, 0.1], elbow: 0, roll: 0, wrist: 0, wag: 0}}
  - {time: 0.24, lean: 3, curl: 8, nod: 12, right_hand: {at: [0.42, -0.62, 0.1], shape: flat}}
  # The belly leads, and the free arm hangs back to balance it.
  - {time: 0.55, hip: [0.07, 0.988], lean: -9, curl: -18, nod: -4, head_tilt: 8, shoulders: [-6, 2], eyes_shut: 1,
     smile: 0.8, right_hand: {at: [0.25, 0.42, 0.1], from: hip, palm: back, fingers: in, elbow: [-0.2, 0, 1]},
     left_hand: [-0.25, -0.9, 0.26]}
  - {time: 0.75, right_hand: {at: [0.26, 0.32, 0.02], from: hip}}
  - {time: 0.95, lean: -11, head_tilt: -6, right_hand: {at: [0.26, 0.22, 0.1], from: hip}}
  - {time: 1.15, right_hand: {at: [0.24, 0.32, 0.19], from: hip}}
  - {time: 1.35, like: 0.55}
  - {time: 1.6, eyes_shut: 0, right_hand: {at: [0.3, -0.78, 0.14], roll: 0, wrist: 0, wag: 0, shape: relaxed}}
  - {time: 1.9, like: 0}
