# Puts both hands on a wall, and hops over it with the legs tucked between the arms.
version: 2
seen_from: side
marks: {top: [0.72, 1.05], far: [0.9, 1.05], end: [1.8, 0]}
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, nod: 0, shoulders: [0, 0], yaw: 0, tilt: 0, twist: 0, head_turn: 0,
     left_foot: [0.1, 0], right_foot: [-0.1, 0], feet: {pitch: 0, knee: 0, turn: 0},
     hands: {at: [0.08, -0.97, 0.1], elbow: 0, roll: 0, wrist: 0, wag: 0, shape: relaxed}}
  - {time: 0.16, hip: [0.02, 0.97], lean: 12, hands: {at: [0.36, -0.4, 0.2], roll: -60, wrist: -10}}
  - {time: 0.27, hands: {at: [-0.26, 0.14, 0.24], on: top, palm: down, fingers: [1, 0.5]}}
  - {time: 0.38, hip: [-0.04, 0.74], lean: 38, curl: 18, nod: -34, feet: {pitch: 0},
     hands: {at: [0, 0, 0.25], on: top, palm: down, fingers: ahead, shape: flat, elbow: 10}}
  - {time: 0.52, hip: [0.14, 1.06], lean: 44, left_foot: [0.1, 0], right_foot: [-0.1, 0], feet: {pitch: -46}}
  - {time: 0.68, on: top, hip: [-0.5, 0.44], lean: 70, curl: 26, nod: -40,
     left_foot: {ankle: [-0.82, -0.1], pitch: -90}, right_foot: {ankle: [-0.72, -0.02], pitch: -85},
     hands: {at: [0, 0, 0.25], on: top, palm: down, fingers: ahead, shape: flat, elbow: 10}}
  - {time: 0.8, on: top, hip: [-0.26, 0.56], lean: 76, curl: 40, left_foot: {ankle: [-0.3, 0.16], pitch: -60},
     right_foot: {ankle: [-0.38, 0.2], pitch: -70},
     hands: {at: [0, 0, 0.25], on: top, palm: down, fingers: ahead, shape: flat, elbow: 10}}
  - {time: 0.95, on: far, hip: [0.12, 0.5], lean: 36, curl: 32, nod: -10, left_foot: {ankle: [0.42, 0.04], pitch: -25},
     right_foot: {ankle: [0.26, 0.1], pitch: -35},
     hands: {at: [-0.1, -0.85, 0.45], elbow: 0, roll: 0, wrist: 0, wag: 0, shape: relaxed}}
  - {time: 1.18, ease: linear, on: end, hip: [-0.18, 0.95], lean: 16, curl: 10, nod: 0, left_foot: [0.1, 0],
     right_foot: [-0.1, 0], feet: {pitch: -20}, hands: [0.35, -0.4, 0.7]}
  - {time: 1.34, on: end, hip: [-0.12, 0.46], lean: 42, curl: 26, nod: -30, shoulders: [6, 0], yaw: 0, tilt: 0,
     twist: 0, head_turn: 0, left_foot: {at: [0.1, 0], pitch: 0}, right_foot: {at: [-0.1, 0], pitch: -28},
     feet: {knee: 10, turn: 0}, left_hand: [0.4, -0.75, 0.25], right_hand: [0.8, -0.2, 0.2],
     hands: {elbow: 0, roll: 0, wrist: 0, wag: 0, shape: relaxed}}
