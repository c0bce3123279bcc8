# Rolls over the shoulders and along the back, and comes up in a squat.
version: 2
seen_from: side
marks: {end: [2.5, 0]}
keys:
  - {time: 0, hip: [0.14, 0.62], lean: 98, curl: 44, nod: 24, shoulders: [8, 0], yaw: 0, tilt: 0, twist: 0,
     head_turn: 0, left_foot: [0.1, 0], right_foot: [-0.1, 0], feet: {pitch: -52, knee: 10, turn: 0},
     hands: {at: [0.78, 0, 0.24], on: start, palm: down, fingers: ahead, shape: flat, elbow: 20}}
  - {time: 0.1, hands: {at: [0.78, 0, 0.24], on: start, palm: down, fingers: ahead, shape: flat, elbow: 40}}
  - {time: 0.13, hip: [0.6, 0.82], lean: 152, curl: 62, nod: 58, left_foot: {ankle: [-0.12, 0.44]},
     right_foot: {ankle: [-0.13, 0.61]}, feet: {pitch: -107}}
  - {time: 0.2, hip: [1, 0.8], lean: 192, left_foot: {ankle: [0.24, 1.06]}, right_foot: {ankle: [0.37, 1.2]},
     feet: {pitch: -167}}
  - {time: 0.27, hip: [1.38, 0.52], lean: 232, curl: 70, nod: 60,
     hands: {at: [0.6, 0.05, 0.3], elbow: 0, roll: 0, wrist: 0, wag: 0, shape: relaxed},
     left_foot: {ankle: [1.1, 1.11]}, right_foot: {ankle: [1.27, 1.12]}, feet: {pitch: -237}}
  - {time: 0.35, hip: [1.66, 0.18], lean: 272, left_foot: {ankle: [1.9, 0.63]}, right_foot: {ankle: [1.95, 0.55]},
     feet: {pitch: -287}}
  - {time: 0.43, hip: [1.87, 0.06], lean: 312, nod: 40, hands: [0.75, -0.3, 0.2], left_foot: {ankle: [2.33, 0.27]},
     right_foot: {ankle: [2.26, 0.19]}, feet: {pitch: -317}}
  - {time: 0.52, on: end, hip: [-0.43, 0.08], lean: 362, curl: 56, nod: 10, left_foot: [0.1, 0], right_foot: [-0.1, 0],
     feet: {pitch: -356}, hands: [0.9, 0.05, 0.2]}
  - {time: 0.68, on: end, hip: [-0.12, 0.46], lean: 402, curl: 26, nod: -30, shoulders: [6, 0], yaw: 0, tilt: 0,
     twist: 0, head_turn: 0, left_foot: {at: [0.1, 0], pitch: -360}, right_foot: {at: [-0.1, 0], pitch: -388},
     feet: {knee: 10, turn: 0}, left_hand: [0.4, -0.75, 0.25], right_hand: [0.8, -0.2, 0.2],
     hands: {elbow: 0, roll: 0, wrist: 0, wag: 0, shape: relaxed}}
