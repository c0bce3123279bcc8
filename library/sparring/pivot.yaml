# Whips round on the spot. It begins with its back to the way that it will face, and the other side leading.
version: 2
link: 0.24
keys:
  - {time: 0, yaw: -180, twist: 22, hip_turn: 22, head_turn: -20,
     left_foot: {at: [0.46, 0, -0.12], pitch: -20, turn: 25}, right_foot: {at: [-0.42, 0, -0.1], pitch: 0, turn: -8},
     left_hand: {at: [0.47, -0.16, 0.06], shape: fist}, right_hand: {at: [0.7, 0.02, 0.22], shape: fist}}
  - {time: 0.13, hip: [0, 0.76], yaw: -90, lean: 4, twist: 10, hip_turn: 0, head_turn: 55, hands: [0.42, -0.12, 0.1],
     left_foot: {at: [0.44, 0.03, 0], pitch: -15, turn: 35}, right_foot: {at: [-0.44, 0.02, 0], pitch: -15, turn: 35}}
  - {time: 0.28, hip: [0.02, 0.77], yaw: 0, lean: 12, twist: -22, hip_turn: -22, head_turn: 20,
     left_foot: {at: [0.42, 0, 0.1], pitch: 0, turn: -8}, right_foot: {at: [-0.46, 0, 0.12], pitch: -20, turn: 25},
     left_hand: [0.7, 0.02, 0.22], right_hand: [0.47, -0.16, 0.06]}
