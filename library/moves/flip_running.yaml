# A front somersault from a run, to a squat.
version: 2
seen_from: side
marks: {end: [3.3, 0]}
keys:
  - {time: 0, ease: linear, hip: [-0.1, 0.9], lean: 14, curl: 6, nod: -8, shoulders: [0, 0], yaw: 0, tilt: 0, twist: 0,
     head_turn: 0, left_foot: {at: [0, 0], pitch: 0}, right_foot: {ankle: [-0.7, 0.42], pitch: -90},
     feet: {knee: 0, turn: 0}, left_hand: [-0.15, -0.68, 0.15], right_hand: [0.55, -0.35, 0.1],
     hands: {elbow: 0, roll: 0, wrist: 0, wag: 0, shape: relaxed}}
  - {time: 0.06, hip: [0.14, 0.84], lean: 16, left_foot: {pitch: -6}, hands: [0.55, 0.1, 0.25]}
  - {time: 0.14, hip: [0.4, 1.03], lean: 26, curl: 12, nod: 4, left_foot: {at: [0, 0], pitch: -62},
     right_foot: {ankle: [-0.02, 0.4], pitch: -70}, hands: [0.6, 0.6, 0.2]}
  - {time: 0.24, hip: [0.66, 1.66], lean: 58, curl: 36, nod: 22, hands: [0.85, 0.1, 0.2],
     left_foot: {ankle: [0.22, 0.89]}, right_foot: {ankle: [0.14, 0.91]}, feet: {pitch: -73}}
  # Knees to the chest, and the spin doubles.
  - {time: 0.32, hip: [0.96, 2.09], lean: 104, curl: 56, nod: 36,
     hands: {at: [0.6, -0.5, 0.16], elbow: 20, roll: 0, wrist: 0, wag: 0, shape: grip},
     left_foot: {ankle: [0.44, 1.75]}, right_foot: {ankle: [0.37, 1.83]}, feet: {pitch: -134}}
  - {time: 0.39, hip: [1.43, 2.34], lean: 152, left_foot: {ankle: [0.98, 2.33]}, right_foot: {ankle: [0.99, 2.4]},
     feet: {pitch: -182}}
  - {time: 0.46, hip: [1.93, 2.31], lean: 200, left_foot: {ankle: [1.62, 2.64]}, right_foot: {ankle: [1.68, 2.68]},
     feet: {pitch: -230}}
  - {time: 0.53, hip: [2.28, 2.07], lean: 248, left_foot: {ankle: [2.32, 2.51]}, right_foot: {ankle: [2.39, 2.5]},
     feet: {pitch: -278}}
  - {time: 0.6, hip: [2.44, 1.78], lean: 292, curl: 56, nod: 30,
     hands: {at: [0.6, -0.5, 0.16], elbow: 20, roll: 0, wrist: 0, wag: 0, shape: grip},
     left_foot: {ankle: [2.78, 2.08]}, right_foot: {ankle: [2.82, 2.02]}, feet: {pitch: -322}}
  # It opens to slow the spin, and reaches for the ground.
  - {time: 0.69, hip: [2.57, 1.53], lean: 330, curl: 34, nod: 16, left_foot: {ankle: [3.2, 1.29]},
     right_foot: {ankle: [3.14, 1.19]}, feet: {pitch: -350}}
  - {time: 0.79, hip: [2.83, 1.29], lean: 354, curl: 18,
     hands: {at: [0.55, 0.1, 0.7], elbow: 0, roll: 0, wrist: 0, wag: 0, shape: relaxed},
     left_foot: {ankle: [3.33, 0.54]}, right_foot: {ankle: [3.14, 0.47]}, feet: {pitch: -374}}
  - {time: 0.88, on: end, hip: [-0.2, 0.93], lean: 370, nod: 0, left_foot: [0.1, 0], right_foot: [-0.1, 0],
     feet: {pitch: -378}}
  - {time: 1.04, on: end, hip: [-0.12, 0.46], lean: 402, curl: 26, nod: -30, shoulders: [6, 0], yaw: 0, tilt: 0,
     twist: 0, head_turn: 0, left_foot: {at: [0.1, 0], pitch: -360}, right_foot: {at: [-0.1, 0], pitch: -388},
     feet: {knee: 10, turn: 0}, left_hand: [0.4, -0.75, 0.25], right_hand: [0.8, -0.2, 0.2],
     hands: {elbow: 0, roll: 0, wrist: 0, wag: 0, shape: relaxed}}
