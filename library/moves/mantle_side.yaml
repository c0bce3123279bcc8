# As `mantle`, for one whose legs must stay in its own plane, as after a fall: the hips go higher to let each foot through.
version: 2
seen_from: side
marks: {edge: [0.24, 0.9]}
keys:
  - {time: 0, on: edge, hip: [-0.24, 0.1], lean: 36, curl: 14, nod: -18, left_foot: {ankle: [-0.56, -0.74], pitch: -65},
     right_foot: {ankle: [-0.5, -0.56], pitch: -60}, hands: {at: [0, 0, 0.25], on: edge}}
  - {time: 0.2, on: edge, hip: [-0.42, 0.38], lean: 68, curl: 30, nod: -26,
     left_foot: {ankle: [-0.58, -0.52], pitch: -60}, right_foot: {ankle: [-0.5, -0.02], pitch: -75}}
  - {time: 0.35, on: edge, hip: [-0.42, 0.5], lean: 80, curl: 40, right_foot: {ankle: [-0.14, 0.22], pitch: -25}}
  - {time: 0.48, on: edge, hip: [-0.3, 0.48], lean: 76, left_foot: {ankle: [-0.58, -0.4], pitch: -60},
     right_foot: {at: [0.24, 0], pitch: 0}}
  - {time: 0.58, on: edge, hands: {at: [0, 0, 0.25], on: edge}}
  - {time: 0.74, on: edge, hip: [0.02, 0.56], lean: 62, left_foot: {ankle: [-0.52, 0.1], pitch: -90}}
  - {time: 0.86, left_hand: [0.6, -0.6, 0.25], right_hand: [0.75, -0.45, 0.2]}
  - {time: 0.9, on: edge, hip: [0.14, 0.62], left_foot: {ankle: [-0.12, 0.27], pitch: -55}}
  - {time: 1.08, on: edge, hip: [0.16, 0.62], lean: 44, curl: 22, nod: -20, left_foot: {at: [0.14, 0], pitch: 0},
     right_foot: {at: [0.24, 0], pitch: 0}, left_hand: [0.4, -0.75, 0.25], right_hand: [0.55, -0.55, 0.2]}
