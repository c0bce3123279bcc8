# Crouches low, until told to stand or walk.
version: 2
posture: true
seen_from: side
loop: [0.8, 3.8]
lag: {head: 0.07, arms: 0.04, hands: 0.05}
spares: both
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, twist: 0, nod: 0, shoulders: [0, 0],
     left_foot: {at: [0.06, 0], knee: 0}, right_foot: {at: [-0.06, 0], pitch: 0, knee: 0},
     hands: {at: [0.08, -0.97, 0.1], roll: 0, wrist: 0}}
  - {time: 0.12, hip: [0.01, 0.995], lean: -2, curl: -4, nod: 5, shoulders: [0, 5]}
  # The arms go out as the hips go back, and the weight bounces once on the calves.
  - {time: 0.36, hip: [-0.17, 0.66], lean: 28, curl: 12, nod: -8, right_foot: {pitch: -4},
     left_hand: [0.66, -0.62, 0.2], right_hand: [0.34, -0.85, 0.28]}
  - {time: 0.6, hip: [-0.2, 0.28], lean: 38, curl: 36, nod: -14, shoulders: [10, -3], right_foot: {pitch: -30}}
  - {time: 0.8, hip: [-0.18, 0.33], lean: 29, curl: 28, twist: -6, nod: -22, shoulders: [8, 2],
     left_foot: {knee: 14}, right_foot: {pitch: -36, knee: 18},
     left_hand: {at: [0.78, -0.18, 0.08], roll: -70, wrist: 35},
     right_hand: {at: [0.62, -0.5, 0.1], roll: -50, wrist: 20}}
  - {time: 2.1, hip: [-0.17, 0.34], lean: 26, curl: 22, nod: -21, shoulders: [5, 5]}
  - {time: 3.8, like: 0.8}
  # Nose over toes, then the hips, and the chest last.
  - {time: 3.94, hip: [-0.17, 0.31], lean: 42, curl: 30, nod: -18}
  - {time: 4.2, hip: [-0.13, 0.78], lean: 27, curl: 10, nod: -12, right_foot: {pitch: 0},
     left_hand: [0.36, -0.86, 0.16], right_hand: [0.2, -0.9, 0.18]}
  - {time: 4.42, hip: [0.01, 0.995], lean: -1, curl: -4, nod: 1}
  - {time: 4.58, like: 0}
