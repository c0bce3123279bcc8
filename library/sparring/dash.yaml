# Bounds twice as far as a step, low over the ground, and keeps its guard.
version: 2
link: 0.42
lunge: {from: 0.02, to: 0.38, least: -2, most: 2, gait: leap}
lag: {head: 0.04, arms: 0.04}
keys:
  - {time: 0}
  - {time: 0.04, hip: [0.02, 0.76], left_foot: {at: [0.42, 0, 0.1], pitch: 0}, right_foot: {at: [-0.46, 0, 0.12], pitch: -28}}
  - {time: 0.19, hip: [0.02, 1], lean: 16, curl: 12, left_foot: {at: [0.3, 0.24], pitch: -20},
     right_foot: {at: [-0.3, 0.22], pitch: -45}, left_hand: [0.62, 0.12, 0.26]}
  - {time: 0.35, like: 0, hip: [0.02, 0.8]}
  - {time: 0.42, hip: [0.02, 0.72], lean: 16, curl: 20}
  - {time: 0.54, like: 0}
