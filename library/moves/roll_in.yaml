# Drops from a stand onto the hands. `roll` goes on from there.
version: 2
seen_from: side
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, nod: 0, shoulders: [0, 0], yaw: 0, tilt: 0, twist: 0, head_turn: 0,
     left_foot: [0.1, 0], right_foot: [-0.1, 0], feet: {pitch: 0, knee: 0, turn: 0},
     hands: {at: [0.08, -0.97, 0.1], elbow: 0, roll: 0, wrist: 0, wag: 0, shape: relaxed}}
  - {time: 0.24, hip: [-0.08, 0.52], lean: 52, curl: 30, nod: -10, left_foot: {pitch: -4}, right_foot: {pitch: -20},
     hands: {at: [0.85, -0.1, 0.2], roll: -80, wrist: -30}}
  - {time: 0.34, hands: {at: [0.7, 0.16, 0.24], on: start, palm: down, fingers: ahead}}
  - {time: 0.44, hip: [0.14, 0.62], lean: 98, curl: 44, nod: 24, shoulders: [8, 0], yaw: 0, tilt: 0, twist: 0,
     head_turn: 0, left_foot: [0.1, 0], right_foot: [-0.1, 0], feet: {pitch: -52, knee: 10, turn: 0},
     hands: {at: [0.78, 0, 0.24], on: start, palm: down, fingers: ahead, shape: flat, elbow: 20}}
