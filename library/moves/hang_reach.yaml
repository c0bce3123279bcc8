# Jumps for a ledge or a bar, and swings under it. `plumb` is level with the hands, over where the body hangs.
version: 2
seen_from: side
marks: {edge: [0.42, 2.7], plumb: [0.2, 2.7]}
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, nod: 0, shoulders: [0, 0], yaw: 0, tilt: 0, twist: 0, head_turn: 0,
     left_foot: [0.1, 0], right_foot: [-0.1, 0], feet: {pitch: 0, knee: 0, turn: 0},
     hands: {at: [0.08, -0.97, 0.1], elbow: 0, roll: 0, wrist: 0, wag: 0, shape: relaxed}}
  - {time: 0.14, hip: [0, 0.99], lean: -4, nod: -34, hands: [0.2, -0.9, 0.12]}
  - {time: 0.38, hip: [-0.16, 0.72], lean: 20, curl: 10, nod: -46, feet: {pitch: 0},
     hands: {at: [-0.45, -0.82, 0.2], elbow: 0, roll: 0, wrist: 0, wag: 0, shape: relaxed}}
  - {time: 0.48, hands: [0.2, -0.35, 0.35]}
  - {time: 0.57, hip: [-0.04, 1.04], lean: 3, curl: -8, nod: -34, left_foot: [0.1, 0], right_foot: [-0.1, 0],
     feet: {pitch: -44}}
  - {time: 0.69, hands: {at: [-0.14, 0, 0.25], on: edge, palm: ahead, fingers: [0.5, 1], elbow: 45}}
  - {time: 0.78, on: plumb, hip: [-0.12, -1.24], lean: 5, nod: -30, shoulders: [0, 8],
     left_foot: {ankle: [-0.26, -2.18], pitch: -55}, right_foot: {ankle: [-0.36, -2.1], pitch: -65},
     hands: {at: [0, 0, 0.25], on: edge, palm: down, fingers: ahead, shape: flat, elbow: 60}}
  - {time: 0.98, on: plumb, hip: [0.04, -1.41], lean: -2, shoulders: [0, 26],
     left_foot: {ankle: [0, -2.38], pitch: -40}, right_foot: {ankle: [-0.06, -2.35], pitch: -50}}
  - {time: 1.3, on: plumb, hip: [0, -1.39], lean: 1, curl: -6, nod: -14, shoulders: [0, 22], yaw: 0, tilt: 0, twist: 0,
     head_turn: 0, left_foot: {ankle: [-0.05, -2.35], pitch: -45}, right_foot: {ankle: [-0.2, -2.27], pitch: -62},
     feet: {knee: 8, turn: 0}, hands: {at: [0, 0, 0.25], on: edge, palm: down, fingers: ahead, shape: flat, elbow: 60}}
