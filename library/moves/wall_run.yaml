# Runs at a wall, kicks off it, and scrambles onto straight arms on its ledge. `catch` is as in ledge_scramble.
version: 2
seen_from: side
marks: {edge: [1.55, 2.5], catch: [1.55, 2.5]}
keys:
  - {time: 0, ease: linear, hip: [-0.1, 0.9], lean: 14, curl: 6, nod: -8, shoulders: [0, 0], yaw: 0, tilt: 0, twist: 0,
     head_turn: 0, left_foot: {at: [0, 0], pitch: 0}, right_foot: {ankle: [-0.7, 0.42], pitch: -90},
     feet: {knee: 0, turn: 0}, left_hand: [-0.15, -0.68, 0.15], right_hand: [0.55, -0.35, 0.1],
     hands: {elbow: 0, roll: 0, wrist: 0, wag: 0, shape: relaxed}}
  - {time: 0.07, hip: [0.2, 0.86], lean: 10, nod: -30, left_foot: {pitch: -6}}
  - {time: 0.15, hip: [0.5, 0.97], lean: 6, curl: 0, nod: -36, left_foot: {at: [0, 0], pitch: -58},
     right_foot: {ankle: [0.66, 0.42], pitch: -15}, hands: [0.34, 0.12, 0.25]}
  - {time: 0.26, hands: {at: [-0.17, 0.05, 0.25], on: edge, palm: ahead, fingers: [0.5, 1], elbow: 45}}
  - {time: 0.35, on: catch, hip: [-0.54, -1.16], lean: 13, curl: 16, nod: -30, shoulders: [4, 16],
     right_foot: {ankle: [-0.15, -1.7], pitch: 42, knee: 25}, left_foot: {ankle: [-0.66, -2.02], pitch: -50},
     hands: {at: [0, 0, 0.25], on: edge, palm: down, fingers: ahead, shape: flat, elbow: 55}}
  # The feet walk up the wall while the arms pull.
  - {time: 0.5, on: catch, hip: [-0.52, -0.86], lean: 18, nod: -16, shoulders: [0, 0],
     right_foot: {ankle: [-0.15, -1.7], pitch: 42}, left_foot: {ankle: [-0.52, -1.5], pitch: -20, knee: 30},
     hands: {at: [0, 0, 0.25], on: edge, palm: down, fingers: ahead, shape: flat, elbow: 45}}
  - {time: 0.65, on: edge, hip: [-0.52, -0.44], lean: 32, curl: 26, nod: -14, shoulders: [4, 12],
     right_foot: {ankle: [-0.42, -1.36], pitch: -35}, left_foot: {ankle: [-0.15, -1], pitch: 40, knee: 40},
     hands: {at: [0, 0, 0.25], on: edge, palm: down, fingers: ahead, shape: flat, elbow: 30}}
  - {time: 0.79, on: edge, hip: [-0.4, -0.12], lean: 42, left_foot: {ankle: [-0.15, -1], pitch: 40}}
  - {time: 0.95, on: edge, hip: [-0.24, 0.1], lean: 36, curl: 14, nod: -18, shoulders: [6, -4], yaw: 0, tilt: 0,
     twist: 0, head_turn: 0, left_foot: {ankle: [-0.56, -0.74], pitch: -65},
     right_foot: {ankle: [-0.5, -0.56], pitch: -60}, feet: {knee: 15, turn: 0},
     hands: {at: [0, 0, 0.25], on: edge, palm: down, fingers: ahead, shape: flat, elbow: 10}}
