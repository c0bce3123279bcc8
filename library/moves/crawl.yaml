# One step on hands and knees. The next is its mirror image.
version: 2
seen_from: side
marks: {end: [0.36, 0]}
keys:
  - {time: 0, hip: [0.56, 0.5], lean: 78, curl: 4, nod: -30, shoulders: [0, 0], yaw: 0, tilt: 0, twist: 0, head_turn: 0,
     left_foot: [0.18, 0], right_foot: [-0.18, 0], feet: {pitch: -78, knee: 0, turn: 0, roll: 0},
     left_hand: {at: [1.04, 0, 0.2], on: start, palm: down, fingers: ahead, shape: flat},
     right_hand: {at: [1.4, 0, 0.2], on: start, palm: down, fingers: ahead, shape: flat}, hands: {elbow: 10}}
  - {time: 0.17, hip: [0.74, 0.53, 0.03], twist: 6, right_foot: {at: [0.16, 0.07, 0.13]},
     left_hand: {at: [1.4, 0.14, 0.2], on: start, palm: down, fingers: [1, -0.4]}}
  - {time: 0.34, on: end, hip: [0.56, 0.5], lean: 78, curl: 4, nod: -30, shoulders: [0, 0], yaw: 0, tilt: 0, twist: 0,
     head_turn: 0, left_foot: {at: [-0.18, 0, 0.1]}, right_foot: {at: [0.18, 0, 0.1]},
     feet: {pitch: -78, knee: 0, turn: 0, roll: 0},
     left_hand: {at: [1.4, 0, 0.2], on: end, palm: down, fingers: ahead, shape: flat},
     right_hand: {at: [1.04, 0, 0.2], on: end, palm: down, fingers: ahead, shape: flat}, hands: {elbow: 10}}
