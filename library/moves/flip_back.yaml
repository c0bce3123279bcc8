# A back somersault from a stand, to a squat.
version: 2
seen_from: side
marks: {end: [-0.6, 0]}
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, nod: 0, shoulders: [0, 0], yaw: 0, tilt: 0, twist: 0, head_turn: 0,
     left_foot: [0.1, 0], right_foot: [-0.1, 0], feet: {pitch: 0, knee: 0, turn: 0},
     hands: {at: [0.08, -0.97, 0.1], elbow: 0, roll: 0, wrist: 0, wag: 0, shape: relaxed}}
  - {time: 0.2, hip: [0.02, 1.02], lean: -2, curl: -6, feet: {pitch: -12}, hands: [0.85, -0.1, 0.15]}
  - {time: 0.48, hip: [-0.22, 0.6], lean: 38, curl: 14, nod: -24, feet: {pitch: 0}, hands: [-0.6, -0.72, 0.2]}
  - {time: 0.59, hands: [0.85, -0.3, 0.2]}
  - {time: 0.68, hip: [-0.06, 1.02], lean: -12, curl: -18, nod: -18, left_foot: [0.1, 0], right_foot: [-0.1, 0],
     feet: {pitch: -48}, hands: [0.55, 0.78, 0.22]}
  - {time: 0.78, hip: [-0.04, 1.55], lean: -42, curl: -26, nod: -34, hands: [0.25, 0.92, 0.25],
     left_foot: {ankle: [0.61, 0.86]}, right_foot: {ankle: [0.53, 0.82]}, feet: {pitch: -8}}
  # The knees come up to the hands, and that is what turns it over.
  - {time: 0.88, hip: [0.02, 1.85], lean: -82, curl: 20, nod: -24, hands: [0.85, 0.1, 0.2],
     left_foot: {ankle: [0.58, 2.24]}, right_foot: {ankle: [0.66, 2.12]}, feet: {pitch: 62}}
  - {time: 0.96, hip: [0.03, 2.15], lean: -126, curl: 50, nod: -4,
     hands: {at: [0.6, -0.5, 0.16], elbow: 20, roll: 0, wrist: 0, wag: 0, shape: grip},
     left_foot: {ankle: [-0.11, 2.55]}, right_foot: {ankle: [-0.04, 2.55]}, feet: {pitch: 101}}
  - {time: 1.03, hip: [-0.15, 2.38], lean: -170, left_foot: {ankle: [-0.52, 2.57]}, right_foot: {ankle: [-0.47, 2.62]},
     feet: {pitch: 145}}
  - {time: 1.1, hip: [-0.42, 2.4], lean: -214, left_foot: {ankle: [-0.81, 2.27]}, right_foot: {ankle: [-0.82, 2.34]},
     feet: {pitch: 189}}
  - {time: 1.17, hip: [-0.63, 2.2], lean: -254, curl: 50, nod: -6,
     hands: {at: [0.6, -0.5, 0.16], elbow: 20, roll: 0, wrist: 0, wag: 0, shape: grip},
     left_foot: {ankle: [-0.95, 1.83]}, right_foot: {ankle: [-0.99, 1.9]}, feet: {pitch: 234}}
  # It has seen the ground, and opens.
  - {time: 1.26, hip: [-0.74, 1.82], lean: -290, curl: 34, nod: -16, left_foot: {ankle: [-0.95, 1.15]},
     right_foot: {ankle: [-1.11, 1.24]}, feet: {pitch: 285}}
  - {time: 1.35, hip: [-0.72, 1.43], lean: -312, curl: 24,
     hands: {at: [0.7, -0.1, 0.6], elbow: 0, roll: 0, wrist: 0, wag: 0, shape: relaxed},
     left_foot: {ankle: [-0.69, 0.56]}, right_foot: {ankle: [-0.89, 0.57]}, feet: {pitch: 327}}
  - {time: 1.44, on: end, hip: [-0.08, 0.92], lean: -324, nod: -18, left_foot: [0.1, 0], right_foot: [-0.1, 0],
     feet: {pitch: 338}}
  - {time: 1.6, on: end, hip: [-0.12, 0.46], lean: -318, curl: 26, nod: -30, shoulders: [6, 0], yaw: 0, tilt: 0,
     twist: 0, head_turn: 0, left_foot: {at: [0.1, 0], pitch: 360}, right_foot: {at: [-0.1, 0], pitch: 332},
     feet: {knee: 10, turn: 0}, left_hand: [0.4, -0.75, 0.25], right_hand: [0.8, -0.2, 0.2],
     hands: {elbow: 0, roll: 0, wrist: 0, wag: 0, shape: relaxed}}
