# Takes a hard landing in the knees, and tips on onto the hands. `roll` goes on from there, with its start on `end`.
version: 2
seen_from: side
marks: {end: [0.42, 0]}
keys:
  - {time: 0, hip: [-0.2, 0.95], lean: 12, curl: 0, nod: 0, shoulders: [0, 0], yaw: 0, tilt: 0, twist: 0, head_turn: 0,
     left_foot: [0.1, 0], right_foot: [-0.1, 0], feet: {pitch: 0, knee: 0, turn: 0},
     hands: {at: [0.75, -0.1, 0.3], elbow: 0, roll: 0, wrist: 0, wag: 0, shape: relaxed}}
  - {time: 0.12, hip: [0.14, 0.5], lean: 50, curl: 28, nod: -16, left_foot: {pitch: -16}, right_foot: {pitch: -34},
     hands: {at: [0.85, 0.1, 0.2], roll: -80, wrist: -30}}
  - {time: 0.21, hands: {at: [0.66, 0.18, 0.24], on: end, palm: down, fingers: ahead}}
  - {time: 0.29, on: end, hip: [0.14, 0.62], lean: 98, curl: 44, nod: 24, shoulders: [8, 0], yaw: 0, tilt: 0, twist: 0,
     head_turn: 0, left_foot: {at: [0.1, 0], on: start}, right_foot: {at: [-0.1, 0], on: start},
     feet: {pitch: -68, knee: 10, turn: 0},
     hands: {at: [0.78, 0, 0.24], on: end, palm: down, fingers: ahead, shape: flat, elbow: 20}}
