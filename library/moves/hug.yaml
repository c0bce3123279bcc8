# Opens its arms, closes them round somebody, one over and one under, and rocks with them.
version: 2
moment: 1.15
loop: [1.1, 2.6]
spares: both
lag: {head: 0.08, hands: 0.05}
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, tilt: 0, twist: 0, nod: 0, head_tilt: 0, head_turn: 0, shoulders: [0, 0],
     smile: 0, brows: 0, eyes_shut: 0, hands: {at: [0.1, -0.95, 0.1], roll: 0, wrist: 0, elbow: 0}}
  - {time: 0.5, hip: [-0.01, 1], lean: -6, curl: -12, nod: -6, head_tilt: 6, shoulders: [-8, 10], smile: 0.8, brows: 0.8,
     eyes_shut: 0, right_hand: {at: [0.5, 0.3, 0.72], roll: 20, wrist: -15, elbow: 10, shape: spread},
     left_hand: {at: [0.5, -0.35, 0.72], roll: 30, wrist: -15, elbow: 10, shape: spread}}
  - {time: 1.1, hip: [0.03, 0.99], lean: 5, curl: 8, tilt: 7, nod: -6, head_tilt: 12, head_turn: 0, shoulders: [16, 10],
     smile: 1, brows: 0.4, eyes_shut: 1,
     right_hand: {at: [0.66, -0.1, -0.15], roll: 0, wrist: 35, elbow: 75, shape: flat},
     left_hand: {at: [0.64, -0.42, -0.15], roll: 0, wrist: 35, elbow: 45, shape: flat}}
  # A squeeze.
  - {time: 1.5, hip: [0.04, 0.97], lean: 6, curl: 14, twist: 7, nod: 0, shoulders: [20, 20]}
  - {time: 2.1, hip: [0.03, 0.995], lean: 4, curl: 6, twist: -6, shoulders: [15, 8]}
  - {time: 2.6, like: 1.1, twist: 0}
  - {time: 3.0, hip: [0, 1], lean: -3, curl: -5, tilt: 0, nod: 0, head_tilt: 4, shoulders: [0, 3], smile: 0.8, eyes_shut: 0,
     hands: {at: [0.42, -0.6, 0.42], wrist: 0, elbow: 10, shape: relaxed}}
  - {time: 3.45, like: 0, hands: {shape: relaxed}}
