# From a ladder on its left, turns to the ledge ahead and pushes up onto straight arms. `mantle` goes on from there.
# The right foot starts on `step`, and the left hand on `grip`.
version: 2
seen_from: side
marks: {below: [0, 0.9], step: [0, 1.2], next: [0, 1.65], grip: [0, 2.6], edge: [0.42, 2.6]}
keys:
  - {time: 0, on: below, hip: [0, 0.9, -0.36], yaw: 90, lean: 6, left_foot: {at: [-0.13, 0, -0.1]},
     right_foot: {at: [0.13, 0, 0.1], on: step, pitch: 0, turn: 0},
     left_hand: {at: [-0.19, 0, 0], on: grip, palm: ahead, fingers: [1, 0.6], shape: grip},
     right_hand: {at: [0.19, -0.3, 0], on: grip, palm: ahead, fingers: [1, 0.6], shape: grip}}
  - {time: 0.13, head_turn: -40, right_hand: {at: [-0.14, 0.08, 0.2], on: edge, palm: down, fingers: ahead},
     left_foot: {at: [-0.15, 0.05, -0.26], on: step, pitch: -30}}
  - {time: 0.3, on: step, hip: [-0.04, 0.9, -0.32], yaw: 58, lean: 10, nod: -10, tilt: 0,
     left_foot: {at: [-0.13, 0, -0.1], on: next, pitch: 0, turn: 32, knee: 10},
     right_foot: {at: [0.13, 0, 0.1], on: step, pitch: 0, turn: -32},
     left_hand: {at: [-0.19, 0, 0], on: grip, palm: ahead, fingers: [1, 0.6], shape: grip},
     right_hand: {at: [0, 0, 0.25], on: edge, palm: down, fingers: ahead, shape: flat, elbow: -30}}
  - {time: 0.43, left_hand: {at: [-0.2, 0.14, 0.12], on: edge, palm: down, fingers: ahead}}
  - {time: 0.58, on: next, hip: [-0.1, 0.82, -0.16], yaw: 20, lean: 30, curl: 20, head_turn: 0,
     left_foot: {at: [-0.13, 0, -0.1], on: next, pitch: 0, turn: 70, knee: 10},
     right_foot: {ankle: [-0.1, 0.04, 0.26], pitch: -45, turn: 0, knee: 30}, right_hand: {elbow: -10},
     hands: {at: [0, 0, 0.25], on: edge, palm: down, fingers: ahead, shape: flat, elbow: 25}}
  - {time: 0.82, on: edge, hip: [-0.24, 0.1], lean: 36, curl: 14, nod: -18, shoulders: [6, -4], yaw: 0, tilt: 0,
     twist: 0, head_turn: 0, left_foot: {ankle: [-0.56, -0.74], pitch: -65},
     right_foot: {ankle: [-0.5, -0.56], pitch: -60}, feet: {knee: 15, turn: 0},
     hands: {at: [0, 0, 0.25], on: edge, palm: down, fingers: ahead, shape: flat, elbow: 10}}
