# Drives a golf ball off to the left, and watches it go.
version: 2
seen_from: front
lag: {hands: 0.03}
props: [bat, sword, hammer]
keys:
  - {time: 0, hip: [0, 1], lean: 0, tilt: 0, bend: 0, curl: 0, twist: 0, hip_turn: 0, nod: 0, head_turn: 0, brows: 0,
     left_foot: [0, 0], right_foot: {at: [0, 0], pitch: 0, turn: 6}, hands: {at: [0.08, -0.97, 0.1], roll: 0, wrist: 0, wag: 0}}
  - {time: 0.12, hip: [0, 0.99, -0.02], left_foot: [0, 0.05, 0.2]}
  - {time: 0.24, hip: [-0.02, 0.97, 0.03], left_foot: [0, 0, 0.3], right_foot: [0, 0]}
  - {time: 0.36, right_foot: [0, 0.05, 0.2]}
  - {time: 0.5, right_foot: [0, 0, 0.3]}
  - {time: 0.62, hip: [-0.11, 0.92], lean: 30, tilt: -3, curl: 8, twist: 0, hip_turn: 0, nod: 14, head_turn: 0,
     hands: {wag: -30, shape: grip}, left_hand: {at: [0.68, -0.6, 0], from: neck},
     right_hand: {at: [0.1, -0.06, -0.01], from: other_hand, fingers: [0, -0.9, -0.4], palm: [0.2, 0.4, -0.9]}}
  - {time: 0.85, hip: [-0.11, 0.915, 0.015], twist: 3, hip_turn: 3, head_turn: -3,
     left_hand: {at: [0.68, -0.6, 0.03], from: neck},
     right_hand: {at: [0.1, -0.06, -0.01], from: other_hand, fingers: [0, -0.9, -0.4], palm: [0.2, 0.4, -0.9]}}
  # A slow coil under a still head.
  - {time: 1.2, twist: -45, head_turn: 40, left_hand: {at: [0.76, -0.46, -0.2], from: neck, wag: 0},
     right_hand: {at: [0.1, 0.01, 0.07], from: other_hand, fingers: [0.7, -0.7, 0], palm: [0.4, 0.5, -0.7]}}
  - {time: 1.6, hip: [-0.1, 0.92, -0.06], lean: 26, tilt: -6, bend: 8, twist: -85, hip_turn: -38, head_turn: 68,
     brows: -0.5,
     hands: {wag: 35}, left_hand: {at: [0.72, 0.5, -0.22], from: neck},
     right_hand: {at: [-0.07, 0.09, 0], from: other_hand, fingers: [0.4, 0.9, -0.1], palm: [-0.1, -0.1, -1]}}
  # The hips unwind first, then the chest, and the hands last.
  - {time: 1.78, hip: [-0.1, 0.89, 0.05], twist: -48, hip_turn: 5, head_turn: 42,
     left_hand: {at: [0.76, -0.22, -0.3], from: neck, wag: 30}, right_foot: {at: [0, 0, 0.3], pitch: 0, turn: 6},
     right_hand: {at: [0.01, 0.08, 0.08], from: other_hand, fingers: [0.9, 0.5, 0.1], palm: [-0.3, 0.7, -0.7]}}
  - {time: 1.9, hip: [-0.09, 0.93, 0.12], lean: 28, tilt: -13, bend: -14, twist: 12, hip_turn: 38, nod: 14,
     head_turn: -12,
     hands: {wag: -30}, left_hand: {at: [0.68, -0.62, 0], from: neck},
     right_hand: {at: [0.1, -0.06, 0.02], from: other_hand, fingers: [0.2, -0.9, -0.5], palm: [0.4, 0.5, -0.8]}}
  - {time: 2.04, twist: 60, head_turn: -35, left_hand: {at: [0.84, -0.12, 0.14], from: neck},
     right_hand: {at: [0.1, 0.03, -0.05], from: other_hand, fingers: [0.7, -0.7, -0.2], palm: [-0.4, -0.1, -0.9]}}
  - {time: 2.36, hip: [-0.02, 0.98, 0.19], lean: 6, tilt: -9, bend: -26, curl: -8, twist: 98, hip_turn: 72, nod: -8,
     head_turn: -28, brows: 0.5, hands: {wag: 35}, left_hand: {at: [0.52, 0.52, 0.46], from: neck},
     right_foot: {at: [0.06, 0, 0.38], pitch: -62, turn: -55},
     right_hand: {at: [-0.07, 0.09, -0.02], from: other_hand, fingers: [0.2, 0.6, -0.7], palm: [-0.5, -0.6, -0.6]}}
  - {time: 3, hip: [-0.02, 0.98, 0.18], lean: 4, tilt: -6, bend: -20, twist: 92, hip_turn: 68, nod: -12, head_turn: -24,
     left_hand: {at: [0.54, 0.42, 0.44], from: neck},
     right_foot: {at: [0.06, 0, 0.38], pitch: -60, turn: -55},
     right_hand: {at: [-0.08, 0.08, -0.01], from: other_hand, fingers: [0.1, 0.7, -0.7], palm: [-0.5, -0.6, -0.6]}}
  - {time: 3.25, right_foot: {at: [0.02, 0.05, 0.22], pitch: -25}}
  - {time: 3.45, hip: [0, 0.97, 0.08], tilt: 0, bend: 0, twist: 22, hip_turn: 12, head_turn: 15, left_foot: [0, 0, 0.3],
     right_foot: {at: [0, 0], pitch: 0, turn: 6}, hands: {at: [0.42, -0.7, 0], roll: 0, wrist: 0, wag: 0, shape: relaxed}}
  - {time: 3.6, left_foot: [0, 0.05, 0.2]}
  - {time: 3.78, like: 0}
