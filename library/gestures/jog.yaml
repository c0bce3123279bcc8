# Jogs on the spot.
version: 2
loop: [0.36, 1.04]
repeat: 4
lag: {head: 0.05, hands: 0.04}
spares: both
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, twist: 0, hip_tilt: 0, nod: 0, head_turn: 0,
     feet: {at: [0, 0], pitch: 0, knee: 0}, hands: {at: [0.08, -0.97, 0.1], elbow: 0, open: 0}}
  - {time: 0.14, hip: [0, 0.97, 0.02], right_foot: {at: [0, 0], pitch: -16},
     hands: {at: [0.25, -0.75, 0.14], shape: fist}}
  # Each step is a give on one foot, a push off its toes, a flight and a landing on the other's.
  - {time: 0.36, hip: [0, 0.935, 0.03], lean: 8, curl: 4, twist: -12, head_turn: 10, hip_tilt: -3, nod: -3,
     left_foot: {at: [0, 0], pitch: -4}, right_foot: {at: [-0.1, 0.42], pitch: -48},
     left_hand: {at: [0.52, -0.16, 0], elbow: 15}, right_hand: {at: [-0.08, -0.62, 0.2], elbow: 15},
     feet: {knee: 16}, hands: {open: 35}}
  - {time: 0.46, hip: [0, 1.02, 0.015], left_foot: {at: [0, 0], pitch: -30}}
  - {time: 0.53, hip: [0, 1.06], lean: 6, curl: -3, nod: -6, left_foot: {at: [-0.06, 0.09], pitch: -42},
     right_foot: {at: [0.02, 0.1], pitch: -28}}
  - {time: 0.6, hip: [0, 1.01, -0.015], right_foot: {at: [0, 0], pitch: -22}}
  - {time: 0.7, hip: [0, 0.935, -0.03], lean: 8, curl: 4, twist: 12, head_turn: -10, hip_tilt: 3, nod: -3,
     right_foot: {at: [0, 0], pitch: -4}, left_foot: {at: [-0.1, 0.42], pitch: -48},
     right_hand: [0.52, -0.16, 0], left_hand: [-0.08, -0.62, 0.2]}
  - {time: 0.8, hip: [0, 1.02, -0.015], right_foot: {at: [0, 0], pitch: -30}}
  - {time: 0.87, like: 0.53, right_foot: {at: [-0.06, 0.09], pitch: -42}, left_foot: {at: [0.02, 0.1], pitch: -28}}
  - {time: 0.94, hip: [0, 1.01, 0.015], left_foot: {at: [0, 0], pitch: -22}}
  - {time: 1.04, like: 0.36}
  - {time: 1.24, hip: [0, 0.985], lean: 2, right_foot: {at: [0, 0], pitch: -14},
     hands: {at: [0.18, -0.85, 0.14], shape: relaxed}}
  - {time: 1.45, like: 0}
