# Swings a baseball bat at a pitch from the left.
version: 2
seen_from: front
lag: {hands: 0.03}
props: [bat, sword, hammer]
keys:
  - {time: 0, hip: [0, 1], lean: 0, tilt: 0, bend: 0, twist: 0, hip_turn: 0, nod: 0, head_turn: 0, brows: 0, mouth: 0,
     left_foot: {at: [0, 0], pitch: 0, turn: 6}, right_foot: {at: [0, 0], pitch: 0, turn: 6},
     hands: {at: [0.08, -0.97, 0.1], roll: 0, wrist: 0, wag: 0, elbow: 0}}
  - {time: 0.16, hip: [0, 0.98, 0.02], right_foot: [0, 0.07, 0.28]}
  - {time: 0.32, right_foot: [0, 0, 0.46], hands: {at: [0.5, -0.45, 0], shape: grip}}
  # The bat waits over the back shoulder, and the front knee comes up to load the back leg.
  - {time: 0.6, hip: [-0.08, 0.89, -0.17], lean: 16, tilt: 0, twist: -18, hip_turn: -5, head_turn: 72, nod: -6,
     brows: -0.7,
     left_hand: {at: [0.4, 0.04, -0.42], from: neck, wag: 20},
     right_hand: {at: [-0.02, 0.11, 0.05], from: other_hand, fingers: [0.7, 0.7, -0.1], palm: [-0.4, 0.3, -0.9], elbow: 45}}
  - {time: 0.85, hip: [-0.08, 0.87, -0.2], left_hand: {at: [0.42, -0.02, -0.4], from: neck},
     left_foot: {at: [0, 0], pitch: 0}}
  - {time: 1.14, hip: [-0.06, 0.91, -0.3], lean: 14, tilt: -3, bend: 0, twist: -42, hip_turn: -24, head_turn: 88,
     left_foot: {at: [0.06, 0.28, 0.02], pitch: -30, turn: -10}, left_hand: {at: [0.45, 0.16, -0.42], from: neck}}
  # The stride lands with the hands still back. Then the hips fire, against a straight front leg.
  - {time: 1.38, hip: [-0.07, 0.82, -0.03], tilt: -4, twist: -38, hip_turn: 5, head_turn: 86, mouth: 0,
     left_foot: {at: [0, 0, 0.56], pitch: 0, turn: 35}, right_foot: {at: [0, 0, 0.46], pitch: 0, turn: 6},
     left_hand: {at: [0.45, 0.05, -0.44], from: neck, wag: 25},
     right_hand: {at: [-0.06, 0.09, 0.05], from: other_hand, fingers: [0.4, 0.9, 0.1], palm: [-0.4, 0.3, -0.9], elbow: 30}}
  - {time: 1.48, twist: 5, head_turn: 45, left_hand: {at: [0.52, -0.36, -0.22], from: neck},
     right_hand: {at: [0.01, 0.05, 0.11], from: other_hand, fingers: [0.9, 0.3, 0.3], palm: [-0.2, 0.9, -0.4], elbow: 0}}
  - {time: 1.6, hip: [-0.04, 0.82, 0.02], lean: 14, tilt: -17, bend: -10, twist: 65, hip_turn: 62, head_turn: -20,
     nod: 8, mouth: 0.5, left_hand: {at: [0.86, -0.2, 0], from: neck, wag: -35}, right_foot: {at: [0.06, 0, 0.54], pitch: -48, turn: -55},
     right_hand: {at: [0.11, -0.01, 0.05], from: other_hand, fingers: [0.7, -0.7, -0.3], palm: [0.3, 0.7, -0.7]}}
  - {time: 1.73, twist: 96, left_hand: {at: [0.88, 0, 0.14], from: neck},
     right_hand: {at: [0.11, 0.04, -0.04], from: other_hand, fingers: [0.7, -0.7, -0.2], palm: [-0.4, 0, -0.9]}}
  - {time: 2, lean: 2, tilt: -14, bend: -18, twist: 108, hip_turn: 76, head_turn: -36, nod: -12, brows: 0.6,
     left_hand: {at: [0.56, 0.3, 0.5], from: neck, wag: 30}, right_foot: {pitch: -60},
     right_hand: {at: [-0.04, 0.09, -0.06], from: other_hand, fingers: [0.5, 0.4, -0.8], palm: [-0.4, -0.6, -0.6]}}
  - {time: 2.45, hip: [-0.03, 0.85, 0.03], lean: 2, tilt: -9, bend: -12, twist: 98, hip_turn: 68, head_turn: -28,
     nod: -16,
     mouth: 0.2, left_hand: {at: [0.58, 0.14, 0.46], from: neck},
     right_foot: {at: [0.06, 0, 0.54], pitch: -54, turn: -55},
     right_hand: {at: [-0.07, 0.09, -0.04], from: other_hand, fingers: [0.3, 0.5, -0.8], palm: [-0.4, -0.6, -0.6]}}
  - {time: 2.68, hip: [0, 0.92, 0.2], right_foot: {at: [0.02, 0.07, 0.3], pitch: -25}}
  - {time: 2.88, hip: [0, 0.93, 0.17], tilt: 0, bend: 0, twist: 25, hip_turn: 15, head_turn: 15,
     left_foot: {at: [0, 0, 0.56], turn: 35}, right_foot: {at: [0, 0], pitch: 0, turn: 6},
     hands: {at: [0.38, -0.74, 0.05], roll: 0, wrist: 0, wag: 0, shape: relaxed}}
  - {time: 3.06, hip: [0, 0.98, 0.02], left_foot: [0, 0.07, 0.32]}
  - {time: 3.28, like: 0}
