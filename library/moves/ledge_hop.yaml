# Puts both hands on a ledge that is no higher than the head, and hops up onto straight arms.
version: 2
seen_from: side
marks: {edge: [0.58, 1.45]}
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, nod: 0, shoulders: [0, 0], yaw: 0, tilt: 0, twist: 0, head_turn: 0,
     left_foot: [0.1, 0], right_foot: [-0.1, 0], feet: {pitch: 0, knee: 0, turn: 0},
     hands: {at: [0.08, -0.97, 0.1], elbow: 0, roll: 0, wrist: 0, wag: 0, shape: relaxed}}
  - {time: 0.14, hip: [-0.03, 0.96], lean: 1, hands: {at: [0.24, -0.36, 0.2], roll: -50, wrist: 0}}
  - {time: 0.29, hip: [-0.1, 0.82], lean: 10,
     hands: {at: [-0.24, 0.03, 0.25], on: edge, palm: ahead, fingers: [0.5, 1], elbow: 45}}
  - {time: 0.4, hip: [-0.06, 0.76], lean: 22, curl: 16, nod: -26, shoulders: [6, 6], feet: {pitch: 0},
     hands: {at: [0, 0, 0.25], on: edge, palm: down, fingers: ahead, shape: flat, elbow: 45}}
  - {time: 0.56, hip: [0.1, 1.05], lean: 20, curl: 12, nod: -16, left_foot: [0.1, 0], right_foot: [-0.1, 0],
     feet: {pitch: -44}, hands: {at: [0, 0, 0.25], on: edge, palm: down, fingers: ahead, shape: flat, elbow: 40}}
  - {time: 0.86, on: edge, hip: [-0.24, 0.1], lean: 36, curl: 14, nod: -18, shoulders: [6, -4], yaw: 0, tilt: 0,
     twist: 0, head_turn: 0, left_foot: {ankle: [-0.56, -0.74], pitch: -65},
     right_foot: {ankle: [-0.5, -0.56], pitch: -60}, feet: {knee: 15, turn: 0},
     hands: {at: [0, 0, 0.25], on: edge, palm: down, fingers: ahead, shape: flat, elbow: 10}}
