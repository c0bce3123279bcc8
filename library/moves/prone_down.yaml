# Goes down from hands and knees onto the belly. Played backwards, it comes up.
version: 2
seen_from: side
keys:
  - {time: 0, hip: [0.56, 0.5], lean: 78, curl: 4, nod: -30, shoulders: [0, 0], yaw: 0, tilt: 0, twist: 0, head_turn: 0,
     left_foot: [0.18, 0], right_foot: [-0.18, 0], feet: {pitch: -78, knee: 0, turn: 0, roll: 0},
     left_hand: {at: [1.04, 0, 0.2], on: start, palm: down, fingers: ahead, shape: flat},
     right_hand: {at: [1.4, 0, 0.2], on: start, palm: down, fingers: ahead, shape: flat}, hands: {elbow: 10}}
  - {time: 0.13, left_hand: {at: [1.3, 0.12, 0.22], on: start, palm: down, fingers: ahead}}
  - {time: 0.26, hip: [0.68, 0.34], lean: 76, left_foot: {knee: 40},
     left_hand: {at: [1.52, 0, 0.24], on: start, palm: down, fingers: ahead, shape: flat},
     right_hand: {at: [1.4, 0, 0.2], on: start, palm: down, fingers: ahead, shape: flat}}
  - {time: 0.4, right_hand: {at: [1.66, 0.1, 0.22], on: start, palm: down, fingers: ahead}}
  - {time: 0.56, hip: [0.78, 0.07], lean: 80, curl: -14, nod: -14, shoulders: [0, 0], yaw: 0, tilt: 0, twist: 0,
     head_turn: 0, left_foot: {at: [0.18, 0], knee: 70}, right_foot: {at: [-0.18, 0], knee: 60},
     feet: {pitch: -85, turn: 0, roll: 50},
     left_hand: {at: [1.52, 0, 0.24], on: start, palm: down, fingers: ahead, shape: flat},
     right_hand: {at: [1.88, 0, 0.24], on: start, palm: down, fingers: ahead, shape: flat}, hands: {elbow: 55}}
