# Runs at a ledge that is no higher than the head, and springs onto straight arms.
version: 2
seen_from: side
marks: {edge: [1.55, 1.7]}
keys:
  - {time: 0, ease: linear, hip: [-0.1, 0.9], lean: 14, curl: 6, nod: -8, shoulders: [0, 0], yaw: 0, tilt: 0, twist: 0,
     head_turn: 0, left_foot: {at: [0, 0], pitch: 0}, right_foot: {ankle: [-0.7, 0.42], pitch: -90},
     feet: {knee: 0, turn: 0}, left_hand: [-0.15, -0.68, 0.15], right_hand: [0.55, -0.35, 0.1],
     hands: {elbow: 0, roll: 0, wrist: 0, wag: 0, shape: relaxed}}
  - {time: 0.07, hip: [0.2, 0.85], lean: 16, nod: -20, left_foot: {pitch: -6}}
  - {time: 0.15, hip: [0.5, 0.97], lean: 18, curl: 6, left_foot: {at: [0, 0], pitch: -58},
     right_foot: {ankle: [0.56, 0.4], pitch: -30}, hands: [0.42, 0, 0.25]}
  - {time: 0.23, hands: {at: [-0.2, 0.1, 0.25], on: edge, palm: down, fingers: [1, 0.7], elbow: 35}}
  - {time: 0.33, on: edge, hip: [-0.56, -0.36], lean: 30, curl: 22, shoulders: [4, 10],
     left_foot: {ankle: [-0.95, -1.2], pitch: -70}, right_foot: {ankle: [-0.5, -0.98], pitch: -30, knee: 25},
     hands: {at: [0, 0, 0.25], on: edge, palm: down, fingers: ahead, shape: flat, elbow: 30}}
  - {time: 0.56, on: edge, hip: [-0.24, 0.1], lean: 36, curl: 14, nod: -18, shoulders: [6, -4], yaw: 0, tilt: 0,
     twist: 0, head_turn: 0, left_foot: {ankle: [-0.56, -0.74], pitch: -65},
     right_foot: {ankle: [-0.5, -0.56], pitch: -60}, feet: {knee: 15, turn: 0},
     hands: {at: [0, 0, 0.25], on: edge, palm: down, fingers: ahead, shape: flat, elbow: 10}}
