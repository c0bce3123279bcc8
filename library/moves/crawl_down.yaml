# Goes down from a stand onto hands and knees. Played backwards, it gets up.
version: 2
seen_from: side
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, nod: 0, shoulders: [0, 0], yaw: 0, tilt: 0, twist: 0, head_turn: 0,
     left_foot: [0.1, 0], right_foot: [-0.1, 0], feet: {pitch: 0, knee: 0, turn: 0},
     hands: {at: [0.08, -0.97, 0.1], elbow: 0, roll: 0, wrist: 0, wag: 0, shape: relaxed}}
  - {time: 0.1, left_foot: [0.1, 0]}
  - {time: 0.26, hip: [0.02, 0.72], lean: 34, curl: 18, nod: -10, left_foot: {at: [0.18, 0], pitch: 0},
     right_foot: {at: [-0.1, 0], pitch: -20}, hands: {at: [0.7, -0.55, 0.2], roll: -60}}
  - {time: 0.46, hip: [0.24, 0.5], lean: 58, curl: 24, nod: -26, left_foot: {pitch: -34},
     right_foot: {at: [-0.18, 0], pitch: -60}, hands: {at: [0.92, -0.05, 0.15], roll: -85, wrist: -30}}
  - {time: 0.7, hip: [0.56, 0.5], lean: 78, curl: 4, nod: -30, shoulders: [0, 0], yaw: 0, tilt: 0, twist: 0,
     head_turn: 0, left_foot: [0.18, 0], right_foot: [-0.18, 0], feet: {pitch: -78, knee: 0, turn: 0, roll: 0},
     left_hand: {at: [1.04, 0, 0.2], on: start, palm: down, fingers: ahead, shape: flat},
     right_hand: {at: [1.4, 0, 0.2], on: start, palm: down, fingers: ahead, shape: flat}, hands: {elbow: 10}}
