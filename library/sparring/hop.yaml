# Jumps a sweep with its knees tucked up.
version: 2
moment: 0.18
until: 0.36
link: 0.54
chain: 0.48
lunge: {from: 0.04, to: 0.46, least: -1, usual: -0.15, gait: leap}
lag: {head: 0.04, arms: 0.03}
keys:
  - {time: 0}
  - {time: 0.03, like: 0}
  - {time: 0.15, hip: [0, 1.16], left_foot: {at: [0.28, 0.5], pitch: -30}, right_foot: {at: [-0.22, 0.46], pitch: -50}}
  - {time: 0.26, hip: [0, 1.28], lean: 20, curl: 28, nod: 12, left_foot: [0.24, 0.78], right_foot: [-0.14, 0.72],
     left_hand: [0.75, 0.4, 0.35], right_hand: [-0.4, 0, 0.55]}
  - {time: 0.36, hip: [0, 1.17], left_foot: [0.32, 0.42], right_foot: [-0.3, 0.4]}
  - {time: 0.47, like: 0, hip: [0.02, 0.86]}
  - {time: 0.54, hip: [0.02, 0.68], lean: 20, curl: 22}
  - {time: 0.7, like: 0}
