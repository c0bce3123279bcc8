# Makes points with both hands.
version: 2
loop: [0.4, 2.4]
lag: {head: 0.07, arms: 0.03, hands: 0.07}
spares: both
keys:
  - {time: 0, hip: [0, 1], lean: 0, tilt: 0, curl: 0, bend: 0, twist: 0, nod: 0, head_tilt: 0, shoulders: [0, 0],
     brows: 0, hands: {at: [0.08, -0.97, 0.1], roll: 0, wrist: 0, open: 0}}
  # Each point is gathered up slowly and put down fast: with the right hand, with the left, and with both.
  - {time: 0.4, hip: [0, 1, 0.01], lean: -3, tilt: 1, curl: -6, bend: 4, twist: -6, nod: -5, head_tilt: 3,
     right_shoulder: [-3, 8], left_shoulder: [0, 0], brows: 0.5,
     right_hand: {at: [0.5, -0.05, 0.08], roll: 15, wrist: 15, open: 35, shape: spread},
     left_hand: {at: [0.36, -0.7, 0.1], roll: 20, wrist: 0, open: 30, shape: relaxed}}
  - {time: 0.6, hip: [0.02, 0.99, -0.03], lean: 6, tilt: -3, curl: 6, bend: -6, twist: 6, nod: 4, head_tilt: -5,
     right_shoulder: [9, 0], brows: 0.2, right_hand: {at: [0.76, -0.34, 0.22], roll: 60, wrist: -20, open: 45}}
  - {time: 0.8, lean: 4, nod: -1, right_hand: [0.72, -0.32, 0.24], left_hand: [0.38, -0.6, 0.08]}
  - {time: 1.07, hip: [0, 1, 0], lean: -2, curl: -4, twist: 8, nod: -5, right_shoulder: [0, 0], left_shoulder: [-3, 8],
     brows: 0.6, left_hand: {at: [0.52, -0.06, 0.06], roll: 15, wrist: 15, shape: spread},
     right_hand: {at: [0.4, -0.62, 0.14], roll: 25, wrist: 0, shape: relaxed}}
  - {time: 1.27, hip: [0.02, 0.99, 0.03], lean: 5, tilt: 3, curl: 5, bend: 6, twist: -6, nod: 4, head_tilt: 6,
     left_shoulder: [9, 0], brows: 0.2, left_hand: {at: [0.78, -0.3, 0.22], roll: 60, wrist: -20, open: 45}}
  - {time: 1.42, lean: 4, left_hand: [0.73, -0.3, 0.22], right_hand: [0.42, -0.54, 0.1]}
  - {time: 1.72, hip: [-0.01, 1, 0.01], lean: -5, tilt: 0, curl: -9, bend: 0, twist: 0, nod: -7, head_tilt: 0,
     shoulders: [-4, 12], brows: 0.8, hands: {roll: 10, wrist: 10, open: 30, shape: spread},
     right_hand: [0.46, -0.1, 0.06], left_hand: [0.58, 0.04, 0.06]}
  - {time: 1.93, hip: [0.03, 0.985], lean: 7, curl: 8, nod: 5, shoulders: [8, 1], brows: 0.4,
     hands: {roll: 60, wrist: -20, open: 45}, right_hand: [0.66, -0.46, 0.26], left_hand: [0.8, -0.22, 0.24]}
  - {time: 2.12, lean: 4, nod: 0, right_hand: [0.64, -0.4, 0.24], left_hand: [0.7, -0.34, 0.22]}
  - {time: 2.4, like: 0.4}
  - {time: 2.8, like: 0, hands: {shape: relaxed}}
