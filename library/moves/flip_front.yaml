# A front somersault from a stand, to a squat.
version: 2
seen_from: side
marks: {end: [1, 0]}
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, nod: 0, shoulders: [0, 0], yaw: 0, tilt: 0, twist: 0, head_turn: 0,
     left_foot: [0.1, 0], right_foot: [-0.1, 0], feet: {pitch: 0, knee: 0, turn: 0},
     hands: {at: [0.08, -0.97, 0.1], elbow: 0, roll: 0, wrist: 0, wag: 0, shape: relaxed}}
  - {time: 0.2, hip: [0.02, 1.02], lean: -4, curl: -8, feet: {pitch: -12}, hands: [0.7, 0.1, 0.2]}
  - {time: 0.46, hip: [-0.12, 0.62], lean: 22, curl: 8, nod: -20, feet: {pitch: 0}, hands: [0.15, 0.85, 0.3]}
  - {time: 0.62, hip: [0.06, 1.02], lean: 20, curl: 10, nod: 4, left_foot: [0.1, 0], right_foot: [-0.1, 0],
     feet: {pitch: -48}, hands: [0.6, 0.72, 0.2]}
  - {time: 0.72, hip: [0.02, 1.66], lean: 58, curl: 36, nod: 22, hands: [0.85, 0.1, 0.2],
     left_foot: {ankle: [-0.42, 0.89]}, right_foot: {ankle: [-0.5, 0.91]}, feet: {pitch: -73}}
  # Knees to the chest, and the spin doubles.
  - {time: 0.8, hip: [0.11, 2.09], lean: 104, curl: 56, nod: 36,
     hands: {at: [0.6, -0.5, 0.16], elbow: 20, roll: 0, wrist: 0, wag: 0, shape: grip},
     left_foot: {ankle: [-0.41, 1.75]}, right_foot: {ankle: [-0.47, 1.83]}, feet: {pitch: -134}}
  - {time: 0.87, hip: [0.4, 2.34], lean: 152, left_foot: {ankle: [-0.05, 2.33]}, right_foot: {ankle: [-0.04, 2.4]},
     feet: {pitch: -182}}
  - {time: 0.94, hip: [0.72, 2.31], lean: 200, left_foot: {ankle: [0.41, 2.64]}, right_foot: {ankle: [0.47, 2.68]},
     feet: {pitch: -230}}
  - {time: 1.01, hip: [0.89, 2.07], lean: 248, left_foot: {ankle: [0.93, 2.51]}, right_foot: {ankle: [1, 2.5]},
     feet: {pitch: -278}}
  - {time: 1.08, hip: [0.87, 1.78], lean: 292, curl: 56, nod: 30,
     hands: {at: [0.6, -0.5, 0.16], elbow: 20, roll: 0, wrist: 0, wag: 0, shape: grip}, left_foot: {ankle: [1.2, 2.08]},
     right_foot: {ankle: [1.24, 2.02]}, feet: {pitch: -322}}
  # It opens to slow the spin, and reaches for the ground.
  - {time: 1.17, hip: [0.77, 1.53], lean: 330, curl: 34, nod: 16, left_foot: {ankle: [1.39, 1.29]},
     right_foot: {ankle: [1.33, 1.19]}, feet: {pitch: -350}}
  - {time: 1.27, hip: [0.76, 1.29], lean: 354, curl: 18,
     hands: {at: [0.55, 0.1, 0.7], elbow: 0, roll: 0, wrist: 0, wag: 0, shape: relaxed},
     left_foot: {ankle: [1.26, 0.54]}, right_foot: {ankle: [1.07, 0.47]}, feet: {pitch: -374}}
  - {time: 1.36, on: end, hip: [-0.2, 0.93], lean: 370, nod: 0, left_foot: [0.1, 0], right_foot: [-0.1, 0],
     feet: {pitch: -378}}
  - {time: 1.52, on: end, hip: [-0.12, 0.46], lean: 402, curl: 26, nod: -30, shoulders: [6, 0], yaw: 0, tilt: 0,
     twist: 0, head_turn: 0, left_foot: {at: [0.1, 0], pitch: -360}, right_foot: {at: [-0.1, 0], pitch: -388},
     feet: {knee: 10, turn: 0}, left_hand: [0.4, -0.75, 0.25], right_hand: [0.8, -0.2, 0.2],
     hands: {elbow: 0, roll: 0, wrist: 0, wag: 0, shape: relaxed}}
