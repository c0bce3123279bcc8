# Tosses a tennis ball, and serves it.
version: 2
seen_from: side
lag: {head: 0.03, hands: 0.04}
props: [bat]
keys:
  - {time: 0, hip: [0, 1], lean: 0, tilt: 0, curl: 0, twist: 0, hip_turn: 0, nod: 0, head_turn: 0, shoulders: [0, 0],
     mouth: 0, left_foot: {at: [0.02, 0], pitch: 0}, right_foot: {at: [-0.02, 0], pitch: 0, turn: 6},
     hands: {at: [0.08, -0.97, 0.1], roll: 0, wrist: 0, elbow: 0}}
  - {time: 0.18, right_foot: [-0.22, 0.07]}
  - {time: 0.4, hip: [-0.1, 0.96], lean: 16, curl: 12, twist: -30, hip_turn: -25, nod: 4, head_turn: 25,
     right_foot: {at: [-0.42, 0], turn: 45}, left_hand: {at: [0.62, -0.5, 0.28], roll: 70},
     right_hand: {at: [0.66, -0.5, -0.25], shape: grip}}
  # The arms go down together and up together, as the weight rocks back.
  - {time: 0.72, hip: [-0.28, 0.96], lean: 0, curl: 2, twist: -55, head_turn: 48, shoulders: [0, 0],
     left_foot: {pitch: 14}, left_hand: [0.5, -0.62, 0.56], right_hand: [0, -0.88, 0.42]}
  - {time: 1, left_foot: {pitch: 0}, right_foot: {pitch: 0}, left_hand: {at: [0.36, 0.45, 0.8], shape: spread},
     right_hand: {at: [-0.1, -0.1, 0.92], elbow: 0}}
  # The trophy pose: a bow from the knees to the hand that points at the ball.
  - {time: 1.34, hip: [-0.04, 0.8], lean: -20, tilt: 0, curl: -18, twist: -70, hip_turn: -40, nod: -24, head_turn: 58,
     left_shoulder: [0, 24], feet: {pitch: -24}, left_hand: {at: [0.22, 0.8, 0.55], roll: 30},
     right_hand: {at: [0, 0.42, 0.56], elbow: 10, wrist: 0}, mouth: 0}
  - {time: 1.52, hip: [-0.03, 1], lean: -10, curl: -26, twist: -40, left_foot: {at: [0.02, 0], pitch: -42},
     right_foot: {at: [-0.42, 0], pitch: -52, turn: 45}, right_hand: {at: [-0.18, 0.42, 0.42], elbow: 30, wrist: -45}}
  - {time: 1.68, hip: [0.06, 1.2], lean: 14, tilt: 10, curl: -2, twist: 10, hip_turn: 0, nod: -28, head_turn: -6,
     mouth: 0.6, left_shoulder: [0, -4], right_shoulder: [0, 26], left_foot: {at: [-0.04, 0.15], pitch: -48},
     right_foot: {at: [-0.36, 0.24], turn: 10}, left_hand: {at: [0.42, -0.42, 0.1], shape: relaxed},
     right_hand: {at: [0.25, 0.93, 0.26], roll: -60, elbow: 0, wrist: 0}}
  - {time: 1.85, hip: [0.05, 1.01], left_foot: {at: [0.02, 0], pitch: -24},
     right_hand: {at: [0.96, 0.12, 0], wrist: 40}}
  # The back leg kicks up against the dive of the chest.
  - {time: 2.06, hip: [-0.04, 0.83], lean: 46, tilt: 2, curl: 20, twist: 38, hip_turn: 10, nod: -34, head_turn: -30,
     shoulders: [4, 0], mouth: 0.2, left_foot: {pitch: 0}, right_foot: {at: [-0.82, 0.52], pitch: -95},
     left_hand: [-0.35, -0.75, 0.4], right_hand: {at: [0.6, -0.62, -0.36], wrist: 15}}
  - {time: 2.45, hip: [-0.02, 0.93], lean: 18, curl: 10, twist: 14, nod: -14, head_turn: -12,
     right_foot: {at: [-0.32, 0.12], pitch: -42}, right_hand: {at: [0.45, -0.78, 0], shape: relaxed}}
  - {time: 2.68, hip: [0, 0.985], lean: 2, right_foot: {at: [-0.02, 0], pitch: -6}}
  - {time: 2.9, like: 0}
