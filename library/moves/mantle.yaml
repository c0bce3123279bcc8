# From straight arms on a ledge, gets a foot onto it and rocks over that into a squat.
version: 2
seen_from: side
marks: {edge: [0.24, 0.9], end: [0.52, 0.9]}
keys:
  - {time: 0, on: edge, hip: [-0.24, 0.1], lean: 36, curl: 14, nod: -18, shoulders: [6, -4], yaw: 0, tilt: 0, twist: 0,
     head_turn: 0, left_foot: {ankle: [-0.56, -0.74], pitch: -65}, right_foot: {ankle: [-0.5, -0.56], pitch: -60},
     feet: {knee: 15, turn: 0}, hands: {at: [0, 0, 0.25], on: edge, palm: down, fingers: ahead, shape: flat, elbow: 10}}
  # The chest goes down so that the hips can rise, and the leg comes round the side.
  - {time: 0.17, on: edge, hip: [-0.34, 0.28], lean: 60, curl: 28, nod: -26, tilt: 6,
     right_foot: {ankle: [-0.26, 0.04, 0.42], pitch: -35, knee: 35}, left_foot: {ankle: [-0.55, -0.62], pitch: -60}}
  - {time: 0.28, on: edge, right_foot: {at: [0.04, 0.12, 0.26], pitch: -15}}
  - {time: 0.39, on: edge, hip: [-0.28, 0.38], lean: 66, curl: 36,
     right_foot: {at: [-0.1, 0], on: end, pitch: 0, knee: 25},
     hands: {at: [0, 0, 0.25], on: edge, palm: down, fingers: ahead, shape: flat, elbow: 10}}
  - {time: 0.53, on: edge, hip: [-0.06, 0.48], lean: 58, tilt: 0,
     left_foot: {ankle: [-0.36, -0.06], pitch: -70, knee: 20},
     hands: {at: [0.62, -0.58, 0.3], elbow: 0, roll: 0, wrist: 0, wag: 0, shape: relaxed}}
  - {time: 0.63, on: edge, left_foot: {ankle: [0.02, 0.17, 0.14], pitch: -45}}
  - {time: 0.75, on: end, hip: [-0.12, 0.46], lean: 42, curl: 26, nod: -30, shoulders: [6, 0], yaw: 0, tilt: 0,
     twist: 0, head_turn: 0, left_foot: {at: [0.1, 0], pitch: 0}, right_foot: {at: [-0.1, 0], pitch: -28},
     feet: {knee: 10, turn: 0}, left_hand: [0.4, -0.75, 0.25], right_hand: [0.8, -0.2, 0.2],
     hands: {elbow: 0, roll: 0, wrist: 0, wag: 0, shape: relaxed}}
