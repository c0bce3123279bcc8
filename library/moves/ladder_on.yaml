# Turns to a ladder on its left, and takes a rung in both hands. `foot` is the ground under its middle.
version: 2
seen_from: side
marks: {foot: [0.3, 0], grip: [0.3, 1.5]}
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, nod: 0, shoulders: [0, 0], yaw: 0, tilt: 0, twist: 0, head_turn: 0,
     left_foot: [0.1, 0], right_foot: [-0.1, 0], feet: {pitch: 0, knee: 0, turn: 0},
     hands: {at: [0.08, -0.97, 0.1], elbow: 0, roll: 0, wrist: 0, wag: 0, shape: relaxed}}
  - {time: 0.15, hip: [0.08, 0.97, -0.08], yaw: 22, head_turn: 35, nod: -20, left_foot: [0.1, 0],
     right_foot: {at: [0.16, 0.08, 0.24], pitch: -15}}
  - {time: 0.31, on: foot, hip: [-0.04, 0.96, -0.24], yaw: 62, right_foot: {at: [0.13, 0, 0.22], pitch: 0, turn: -28},
     left_foot: {at: [-0.16, 0.06, -0.05]}, hands: {at: [0.55, -0.3, 0.15], roll: -60}}
  - {time: 0.52, on: foot, hip: [0, 0.96, -0.34], yaw: 90, lean: 4, curl: 4, nod: -24, head_turn: 0, tilt: 0, twist: 0,
     shoulders: [0, 0], left_foot: [-0.13, 0, -0.22], right_foot: [0.13, 0, 0.22], feet: {pitch: 0, knee: 10, turn: 0},
     left_hand: {at: [-0.19, 0, 0], on: grip, palm: ahead, fingers: [1, 0.6], shape: grip},
     right_hand: {at: [0.19, 0, 0], on: grip, palm: ahead, fingers: [1, 0.6], shape: grip}, hands: {elbow: 25}}
