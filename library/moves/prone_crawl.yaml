# One pull along on the belly. The next is its mirror image.
version: 2
seen_from: side
marks: {end: [0.36, 0]}
keys:
  - {time: 0, hip: [0.78, 0.07], lean: 80, curl: -14, nod: -14, shoulders: [0, 0], yaw: 0, tilt: 0, twist: 0,
     head_turn: 0, left_foot: {at: [0.18, 0], knee: 70}, right_foot: {at: [-0.18, 0], knee: 60},
     feet: {pitch: -85, turn: 0, roll: 50},
     left_hand: {at: [1.52, 0, 0.24], on: start, palm: down, fingers: ahead, shape: flat},
     right_hand: {at: [1.88, 0, 0.24], on: start, palm: down, fingers: ahead, shape: flat}, hands: {elbow: 55}}
  - {time: 0.17, hip: [0.96, 0.1, 0.03], twist: 6, right_foot: {at: [0.16, 0.07, 0.13]},
     left_hand: {at: [1.88, 0.08, 0.24], on: start, palm: down, fingers: [1, -0.4]}}
  - {time: 0.34, on: end, hip: [0.78, 0.07], lean: 80, curl: -14, nod: -14, shoulders: [0, 0], yaw: 0, tilt: 0,
     twist: 0, head_turn: 0, left_foot: {at: [-0.18, 0, 0.1], knee: 60}, right_foot: {at: [0.18, 0, 0.1], knee: 70},
     feet: {pitch: -85, turn: 0, roll: 50},
     left_hand: {at: [1.88, 0, 0.24], on: end, palm: down, fingers: ahead, shape: flat},
     right_hand: {at: [1.52, 0, 0.24], on: end, palm: down, fingers: ahead, shape: flat}, hands: {elbow: 55}}
