# Jumps for a ledge overhead, and scrambles up its wall onto straight arms.
# `catch` is the ledge's corner, or for a low one, as high as the corner would be if the jump just reached it.
version: 2
seen_from: side
marks: {edge: [0.68, 2.5], catch: [0.68, 2.5]}
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, nod: 0, shoulders: [0, 0], yaw: 0, tilt: 0, twist: 0, head_turn: 0,
     left_foot: [0.1, 0], right_foot: [-0.1, 0], feet: {pitch: 0, knee: 0, turn: 0},
     hands: {at: [0.08, -0.97, 0.1], elbow: 0, roll: 0, wrist: 0, wag: 0, shape: relaxed}}
  - {time: 0.12, hip: [0, 0.99], lean: -3, nod: -30, hands: [0.25, -0.9, 0.12]}
  - {time: 0.36, hip: [-0.14, 0.66], lean: 28, curl: 12, nod: -48, feet: {pitch: 0},
     hands: {at: [-0.45, -0.82, 0.2], elbow: 0, roll: 0, wrist: 0, wag: 0, shape: relaxed}}
  - {time: 0.47, hands: [0.32, -0.3, 0.25]}
  - {time: 0.54, hip: [0.04, 1.04], lean: 8, curl: -8, nod: -34, left_foot: [0.1, 0], right_foot: [-0.1, 0],
     feet: {pitch: -44}}
  - {time: 0.65, hands: {at: [-0.17, 0.05, 0.25], on: edge, palm: ahead, fingers: [0.5, 1], elbow: 45}}
  - {time: 0.74, on: catch, hip: [-0.54, -1.16], lean: 13, curl: 16, nod: -30, shoulders: [4, 16],
     left_foot: {ankle: [-0.15, -1.7], pitch: 42, knee: 25}, right_foot: {ankle: [-0.66, -2.02], pitch: -50},
     hands: {at: [0, 0, 0.25], on: edge, palm: down, fingers: ahead, shape: flat, elbow: 55}}
  # The feet walk up the wall while the arms pull.
  - {time: 0.89, on: catch, hip: [-0.52, -0.86], lean: 18, nod: -16, shoulders: [0, 0],
     left_foot: {ankle: [-0.15, -1.7], pitch: 42}, right_foot: {ankle: [-0.52, -1.5], pitch: -20, knee: 30},
     hands: {at: [0, 0, 0.25], on: edge, palm: down, fingers: ahead, shape: flat, elbow: 45}}
  - {time: 1.04, on: edge, hip: [-0.52, -0.44], lean: 32, curl: 26, nod: -14, shoulders: [4, 12],
     left_foot: {ankle: [-0.42, -1.36], pitch: -35}, right_foot: {ankle: [-0.15, -1], pitch: 40, knee: 40},
     hands: {at: [0, 0, 0.25], on: edge, palm: down, fingers: ahead, shape: flat, elbow: 30}}
  - {time: 1.18, on: edge, hip: [-0.4, -0.12], lean: 42, right_foot: {ankle: [-0.15, -1], pitch: 40}}
  - {time: 1.34, on: edge, hip: [-0.24, 0.1], lean: 36, curl: 14, nod: -18, shoulders: [6, -4], yaw: 0, tilt: 0,
     twist: 0, head_turn: 0, left_foot: {ankle: [-0.56, -0.74], pitch: -65},
     right_foot: {ankle: [-0.5, -0.56], pitch: -60}, feet: {knee: 15, turn: 0},
     hands: {at: [0, 0, 0.25], on: edge, palm: down, fingers: ahead, shape: flat, elbow: 10}}
