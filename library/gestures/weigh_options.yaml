# Weighs one thing against another, like a pair of scales.
version: 2
loop: [0.7, 2.2]
lag: {head: 0.1, arms: 0.04, hands: 0.08}
spares: both
keys:
  - {time: 0, hip: [0, 1], hip_tilt: 0, lean: 0, tilt: 0, bend: 0, nod: 0, head_turn: 0, head_tilt: 0,
     shoulders: [0, 0], brows: 0, smile: 0, hands: {at: [0.08, -0.97, 0.1], roll: 0, wrist: 0, open: 0}}
  - {time: 0.33, hip: [0, 1], lean: -3, tilt: 1, bend: 2, nod: 0, shoulders: [0, 8], brows: 0.5,
     hands: {roll: 60, open: 50, shape: spread}, right_hand: [0.58, -0.22, 0.14], left_hand: [0.54, -0.44, 0.14]}
  # The body sags towards the heavier hand, and looks at it.
  - {time: 0.7, hip: [0, 0.985, 0.04], hip_tilt: -4, lean: 2, tilt: -5, bend: -10, nod: 9, head_turn: -18,
     head_tilt: -7, right_shoulder: [2, -5], left_shoulder: [0, 14], brows: -0.3, smile: -0.4,
     right_hand: {at: [0.58, -0.56, 0.14], roll: 65, wrist: -10, open: 55},
     left_hand: {at: [0.58, -0.02, 0.14], roll: 65, wrist: -45, open: 55}}
  - {time: 0.98, tilt: -4, bend: -8, head_turn: -16, right_hand: [0.6, -0.48, 0.14], left_hand: [0.6, -0.07, 0.14]}
  - {time: 1.2, hip: [0, 1, 0], lean: -3, nod: 0}
  - {time: 1.45, hip: [0, 0.985, -0.04], hip_tilt: 4, lean: 1, tilt: 5, bend: 10, nod: 7, head_turn: 16, head_tilt: 8,
     right_shoulder: [0, 14], left_shoulder: [2, -5], brows: 0.7, smile: -0.1,
     right_hand: {at: [0.56, 0, 0.14], wrist: -45}, left_hand: {at: [0.62, -0.54, 0.14], wrist: -10}}
  - {time: 1.73, tilt: 4, bend: 8, head_turn: 14, right_hand: [0.58, -0.06, 0.14], left_hand: [0.63, -0.46, 0.14]}
  - {time: 1.95, hip: [0, 1, 0], lean: -3, nod: 0}
  - {time: 2.2, like: 0.7}
  - {time: 2.45, hands: {roll: 30, wrist: 0, shape: relaxed}, right_hand: [0.3, -0.86, 0.12],
     left_hand: [0.48, -0.58, 0.12]}
  - {time: 2.7, like: 0}
