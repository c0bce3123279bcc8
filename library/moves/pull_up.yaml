# From hanging, kicks and pulls up onto straight arms. `mantle` goes on from there.
version: 2
seen_from: side
marks: {edge: [0.22, 2.7], plumb: [0, 2.7]}
keys:
  - {time: 0, on: plumb, hip: [0, -1.39], lean: 1, curl: -6, nod: -14, shoulders: [0, 22], yaw: 0, tilt: 0, twist: 0,
     head_turn: 0, left_foot: {ankle: [-0.05, -2.35], pitch: -45}, right_foot: {ankle: [-0.2, -2.27], pitch: -62},
     feet: {knee: 8, turn: 0}, hands: {at: [0, 0, 0.25], on: edge, palm: down, fingers: ahead, shape: flat, elbow: 60}}
  - {time: 0.18, on: edge, hip: [-0.3, -1.4], lean: 7, curl: -14, nod: -32,
     left_foot: {ankle: [-0.66, -2.22], pitch: -75}, right_foot: {ankle: [-0.58, -2.3], pitch: -70}}
  - {time: 0.48, on: edge, hip: [-0.36, -0.92], lean: 5, curl: 18, nod: -18, shoulders: [-4, 0],
     left_foot: {ankle: [-0.36, -1.6], pitch: -25, knee: 45}, right_foot: {ankle: [-0.4, -1.86], pitch: -45},
     hands: {at: [0, 0, 0.25], on: edge, palm: down, fingers: ahead, shape: flat, elbow: 55}}
  # The hard part: the chest goes over the hands, and the legs pedal.
  - {time: 0.74, on: edge, hip: [-0.44, -0.44], lean: 28, curl: 30, nod: -10, shoulders: [4, 14],
     left_foot: {ankle: [-0.7, -1.32], pitch: -70, knee: 20}, right_foot: {ankle: [-0.44, -1.1], pitch: -30, knee: 40},
     hands: {at: [0, 0, 0.25], on: edge, palm: down, fingers: ahead, shape: flat, elbow: 35}}
  - {time: 1.04, on: edge, hip: [-0.24, 0.1], lean: 36, curl: 14, nod: -18, shoulders: [6, -4], yaw: 0, tilt: 0,
     twist: 0, head_turn: 0, left_foot: {ankle: [-0.56, -0.74], pitch: -65},
     right_foot: {ankle: [-0.5, -0.56], pitch: -60}, feet: {knee: 15, turn: 0},
     hands: {at: [0, 0, 0.25], on: edge, palm: down, fingers: ahead, shape: flat, elbow: 10}}
