# Blows a kiss.
version: 2
mood: happy
loop: [1.15, 1.5]
lag: {head: 0.04, hands: 0.07}
spares: left
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, twist: 0, nod: 0, head_tilt: 0, mouth: 0, eyes_shut: 0, smile: 0,
     shoulders: [0, 0], hands: {at: [0.08, -0.97, 0.1], elbow: 0, roll: 0, wrist: 0, wag: 0, open: 0}}
  # The body gathers over the fingertips, and then unfolds after the kiss.
  - {time: 0.4, hip: [-0.03, 0.988], lean: -2, curl: 14, twist: 8, nod: 6, head_tilt: -5, shoulders: [8, 12],
     eyes_shut: 1, mouth: 0.15,
     right_hand: {at: [1.25, -0.7, 0.1], from: head, palm: back, fingers: up, shape: flat, elbow: 20}}
  - {time: 0.62, like: 0.4, lean: -6, curl: 10, nod: 0, shoulders: [8, 18], left_hand: [0.05, -0.93, 0.16]}
  - {time: 0.82, eyes_shut: 0, mouth: 0.3, right_hand: {at: [0.62, 0.14, 0.05], palm: up, shape: spread, open: 40}}
  - {time: 1.15, ease: overshoot, hip: [0.02, 1], lean: 13, curl: -16, twist: 18, nod: -18, head_tilt: 8,
     shoulders: [0, 4], mouth: 0, smile: 0.9, right_hand: {at: [0.86, 0.42, 0.22], palm: up, wrist: -25, open: 55},
     left_hand: {at: [-0.4, -0.84, 0.3], wrist: -30}}
  - {time: 1.33, lean: 14, head_tilt: 10}
  - {time: 1.5, like: 1.15}
  - {time: 1.75, right_hand: {at: [0.62, -0.55, 0.15], roll: 20, wrist: 0, shape: relaxed}}
  - {time: 2.05, like: 0}
