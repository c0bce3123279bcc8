# Shades the eyes, and scans the distance.
version: 2
loop: [0.7, 2.7]
lag: {head: 0.02, hands: 0.04}
spares: both
keys:
  - {time: 0, hip: [0, 1], lean: 0, tilt: 0, curl: 0, twist: 0, nod: 0, head_turn: 0, eyes_shut: 0, brows: 0,
     shoulders: [0, 0], hands: {at: [0.08, -0.97, 0.1], elbow: 0, roll: 0, wrist: 0, wag: 0}}
  - {time: 0.3, lean: -5, curl: -8, right_hand: {at: [0.5, -0.1, 0.25], roll: -60, shape: flat}}
  - {time: 0.7, ease: overshoot, hip: [-0.11, 0.97], lean: 22, curl: -8, twist: 0, nod: -18, head_turn: 0,
     shoulders: [0, 8], eyes_shut: 0.4, brows: -0.5,
     right_hand: {at: [1.25, 0.5, 0.4], from: head, palm: down, fingers: [1, 0.15, -0.7], elbow: [0.6, -0.5, 1]},
     left_hand: {at: [-0.42, -0.8, 0.3], wrist: -25}}
  - {time: 1.15, ease: stop, hip: [-0.11, 0.97, -0.04], tilt: 5, twist: 16, head_turn: 14}
  - {time: 1.35, twist: 17, head_turn: 15}
  - {time: 2.1, ease: stop, hip: [-0.12, 0.96, 0.04], lean: 24, tilt: -5, twist: -16, head_turn: -14}
  - {time: 2.3, twist: -17, head_turn: -15}
  - {time: 2.7, like: 0.7, tilt: 0}
  - {time: 3, eyes_shut: 0, right_hand: {at: [0.48, -0.3, 0.2], roll: -20, wrist: 0, wag: 0, shape: relaxed}}
  - {time: 3.35, like: 0}
