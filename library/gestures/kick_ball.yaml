# Steps up and kicks a football.
version: 2
seen_from: side
travels: true  # it ends on its mark, but this keeps a greater strength from lengthening the stride
lag: {head: 0.05, arms: 0.02, hands: 0.05}
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, twist: 0, hip_turn: 0, nod: 0, head_turn: 0, brows: 0,
     left_foot: {at: [0.02, 0], pitch: 0}, right_foot: {at: [-0.02, 0], pitch: 0}, hands: [0.08, -0.97, 0.1]}
  - {time: 0.2, hip: [-0.04, 0.97, -0.03], lean: 6, nod: 18, left_foot: {at: [0.02, 0], pitch: 0}}
  - {time: 0.4, hip: [0.12, 0.98], left_foot: {at: [0.36, 0.15], pitch: 0}, right_foot: {pitch: -6},
     left_hand: [-0.15, -0.75, 0.5], right_hand: [0.3, -0.8, 0.2]}
  - {time: 0.56, hip: [0.33, 0.93], left_foot: {at: [0.66, 0], pitch: 16}, right_foot: {at: [-0.02, 0], pitch: -42}}
  # One bow from the far hand to the kicking foot. The thigh then swings first, and the shin whips after it.
  - {time: 0.76, hip: [0.53, 0.9, 0.05], lean: 2, curl: -26, twist: -22, hip_turn: -22, nod: 26, head_turn: 18,
     brows: -0.7, left_foot: {pitch: 0}, right_foot: {ankle: [-0.08, 0.62], pitch: -135}, left_hand: [0.66, 0.25, 0.66],
     right_hand: [-0.5, -0.72, 0.35]}
  - {time: 0.87, right_foot: {ankle: [0.26, 0.26], pitch: -95}}
  - {time: 0.95, hip: [0.62, 0.92, 0.05], lean: -4, curl: 14, hip_turn: 5, nod: 28, left_foot: {pitch: 0},
     right_foot: {ankle: [0.86, 0.11], pitch: -40}}
  - {time: 1.04, right_foot: {ankle: [1.42, 0.42, 0.06], pitch: 15}}
  - {time: 1.2, hip: [0.71, 1.03, 0.04], lean: -15, curl: 32, twist: -26, hip_turn: 22, nod: 12, head_turn: 22,
     left_foot: {pitch: -28}, right_foot: {ankle: [1.66, 0.95, 0], pitch: 55}, left_hand: [0.86, -0.25, 0.1],
     right_hand: [-0.6, -0.45, 0.55]}
  - {time: 1.48, hip: [0.62, 0.96, 0.04], lean: -2, curl: 8, twist: -8, hip_turn: 5, nod: -10, head_turn: 6, brows: 0.5,
     left_foot: {pitch: 0}, right_foot: {ankle: [0.86, 0.28], pitch: -20}, left_hand: [0.3, -0.8, 0.35],
     right_hand: [-0.1, -0.85, 0.4]}
  # Back to the mark, with eyes on the ball.
  - {time: 1.66, right_foot: {at: [0.34, 0.1], pitch: -25}}
  - {time: 1.86, hip: [0.33, 0.95], lean: 4, right_foot: {at: [-0.02, 0], pitch: -24}}
  - {time: 1.98, left_foot: {at: [0.66, 0], pitch: 12}}
  - {time: 2.16, hip: [0.06, 0.985, -0.03], nod: -8, left_foot: {at: [0.32, 0.08], pitch: -8}, right_foot: {pitch: 0}}
  - {time: 2.36, left_foot: {at: [0.02, 0], pitch: -8}}
  - {time: 2.55, like: 0}
