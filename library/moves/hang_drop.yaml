# Lets go, and lands in a squat.
version: 2
seen_from: side
marks: {edge: [0.22, 2.7], plumb: [0, 2.7], end: [-0.42, 0]}
keys:
  - {time: 0, on: plumb, hip: [0, -1.39], lean: 1, curl: -6, nod: -14, shoulders: [0, 22], yaw: 0, tilt: 0, twist: 0,
     head_turn: 0, left_foot: {ankle: [-0.05, -2.35], pitch: -45}, right_foot: {ankle: [-0.2, -2.27], pitch: -62},
     feet: {knee: 8, turn: 0}, hands: {at: [0, 0, 0.25], on: edge, palm: down, fingers: ahead, shape: flat, elbow: 60}}
  - {time: 0.16, on: plumb, hip: [-0.06, -1.35], nod: 24,
     hands: {at: [0, 0, 0.25], on: edge, palm: down, fingers: ahead, shape: flat, elbow: 60}}
  - {time: 0.3, hands: {at: [0.3, 0.7, 0.4], elbow: 40, roll: -70, wrist: 10, wag: 0, shape: spread}}
  - {time: 0.42, ease: linear, on: end, hip: [0, 1], lean: 6, curl: 4, nod: 12, shoulders: [0, 8], left_foot: [0.1, 0],
     right_foot: [-0.1, 0], feet: {pitch: -28}}
  - {time: 0.62, on: end, hip: [-0.12, 0.46], lean: 30, curl: 26, nod: -30, shoulders: [6, 0], yaw: 0, tilt: 0,
     twist: 0, head_turn: 0, left_foot: {at: [0.1, 0], pitch: 0}, right_foot: {at: [-0.1, 0], pitch: -28},
     feet: {knee: 10, turn: 0}, left_hand: [0.4, -0.75, 0.25], right_hand: [0.55, -0.45, 0.3],
     hands: {elbow: 0, roll: 0, wrist: 0, wag: 0, shape: relaxed}}
