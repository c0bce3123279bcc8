# Bounces in a low guard. Its first key is where every other move of a fight begins and ends.
version: 2
loop: [0, 0.44]
link: 0.12
chain: 0
lag: {head: 0.04, arms: 0.04}
keys:
  - {time: 0, hip: [0.02, 0.77], yaw: 0, lean: 12, tilt: 0, curl: 16, twist: -22, hip_turn: -22, head_turn: 20, nod: -2,
     brows: -0.8, smile: -0.6, mouth: 0, eyes_shut: 0, shoulders: [0, 0],
     left_foot: {at: [0.42, 0, 0.1], pitch: 0, turn: -8, knee: 0, roll: 0},
     right_foot: {at: [-0.46, 0, 0.12], pitch: -20, turn: 25, knee: 0, roll: 0},
     left_hand: {at: [0.7, 0.02, 0.22], roll: 0, elbow: 0, wrist: 0, wag: 0, shape: fist},
     right_hand: {at: [0.47, -0.16, 0.06], roll: 0, elbow: 0, wrist: 0, wag: 0, shape: fist}}
  - {time: 0.22, hip: [0, 0.84], lean: 8, curl: 10, twist: -25, nod: 1, right_foot: {pitch: -32},
     left_hand: [0.66, 0.05, 0.22], right_hand: [0.46, -0.13, 0.06]}
  - {time: 0.44, like: 0}
