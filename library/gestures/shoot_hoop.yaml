# Takes a basketball jump shot.
version: 2
seen_from: side
lag: {head: 0.04, hands: 0.02}
props: [ball]
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, twist: 0, nod: 0, shoulders: [0, 0], brows: 0,
     left_foot: {at: [-0.03, 0], pitch: 0}, right_foot: {at: [0.04, 0], pitch: 0},
     hands: {at: [0.08, -0.97, 0.1], roll: 0, wrist: 0, elbow: 0}}
  - {time: 0.3, hip: [0, 0.99], lean: 2, curl: 2, nod: -10, hands: {elbow: 25, shape: spread},
     left_hand: [0.58, -0.34, 0.1], right_hand: {at: [0.46, -0.26, 0.08], roll: -40, wrist: -35}}
  # The ball dips with the knees, and the eyes stay on the rim.
  - {time: 0.66, hip: [-0.19, 0.7], lean: 27, curl: 10, twist: 4, nod: -38, shoulders: [6, 0], brows: -0.5,
     feet: {pitch: 0}, left_hand: [0.68, -0.28, 0.1], right_hand: [0.55, -0.22, 0.08]}
  - {time: 0.92, hip: [-0.02, 1.05], lean: 3, curl: -8, left_foot: {at: [-0.03, 0], pitch: -38},
     right_foot: {at: [0.04, 0], pitch: -38}, left_hand: {at: [0.58, 0.5, 0.08], roll: 0},
     right_hand: {at: [0.46, 0.48, 0.06], roll: -85, wrist: -70, elbow: 0}}
  - {time: 1.03, right_hand: {at: [0.46, 0.64, 0.06], wrist: -70}}
  # It is let go at the top of the jump. The wrist flops over, and stays there until the ball is down.
  - {time: 1.15, hip: [0, 1.36], lean: -4, curl: -10, twist: 14, nod: -20, right_shoulder: [8, 24],
     left_shoulder: [0, 10], left_foot: {at: [-0.1, 0.32], pitch: -55}, right_foot: {at: [0.05, 0.3], pitch: -48},
     left_hand: [0.56, 0.52, 0.16], right_hand: {at: [0.56, 0.82, 0.06], wrist: 20}}
  - {time: 1.24, right_hand: {at: [0.62, 0.77, 0.06], wrist: 85, shape: flat}}
  - {time: 1.38, hip: [-0.01, 1.04], lean: -2, left_foot: {at: [-0.03, 0], pitch: -30},
     right_foot: {at: [0.04, 0], pitch: -30}}
  - {time: 1.54, hip: [-0.1, 0.83], lean: 11, curl: 6, nod: -28, feet: {pitch: 0},
     left_hand: {at: [0.5, -0.1, 0.22], shape: relaxed}, right_hand: [0.54, 0.82, 0.06]}
  - {time: 2.05, hip: [0, 0.995], lean: -2, curl: -6, twist: 10, nod: -14, brows: 0.6, right_shoulder: [6, 18],
     left_hand: [0.12, -0.88, 0.16], right_hand: {at: [0.68, 0.68, 0.08], roll: -85, wrist: 75}}
  - {time: 2.34, right_hand: {at: [0.52, -0.45, 0.12], wrist: 10, shape: relaxed}}
  - {time: 2.6, like: 0}
