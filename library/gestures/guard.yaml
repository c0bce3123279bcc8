# Puts up both fists, and bobs like a boxer.
version: 2
mood: angry
loop: [0.36, 0.9]
repeat: 3
lag: {head: 0.05, arms: 0.04, hands: 0.03}
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, twist: 0, tilt: 0, nod: 0, head_turn: 0, shoulders: [0, 0],
     hands: {at: [0.08, -0.97, 0.1], roll: 0, elbow: 0, open: 0}}
  - {time: 0.14, hip: [-0.03, 0.98], lean: -4, curl: 0, hands: {at: [0.35, -0.6, 0.14], shape: fist}}
  # The left side leads, the chin is down behind its shoulder, and the right fist stays home.
  - {time: 0.36, hip: [-0.03, 0.955, -0.015], lean: 3, curl: 10, twist: -20, tilt: -2, nod: 3, head_turn: 18,
     left_shoulder: [14, 12], right_shoulder: [6, 6], hands: {roll: 25, elbow: 8},
     left_hand: {at: [0.52, 0.22, 0.2], open: 8}, right_hand: {at: [0.42, 0.1, 0.04], open: 18}}
  - {time: 0.6, hip: [0, 0.9, 0.025], lean: 7, curl: 16, twist: -15, tilt: 3, nod: 0, head_turn: 14,
     left_hand: [0.58, 0.22, 0.18], right_hand: [0.44, 0.14, 0.04]}
  - {time: 0.9, like: 0.36}
  - {time: 1.1, hip: [0, 0.98], lean: 2, curl: 5, hands: {at: [0.38, -0.66, 0.12], shape: relaxed}}
  - {time: 1.3, like: 0}
