# Springs back from a blow at the body, with its belly drawn in.
version: 2
moment: 0.16
until: 0.3
link: 0.36
chain: 0.26
lunge: {to: 0.21, least: -1, usual: -0.55, gait: leap}
lag: {head: 0.02}
keys:
  - {time: 0}
  - {time: 0.12, hip: [-0.12, 0.95], lean: 20, curl: 34, nod: 12, brows: 0.5, left_foot: {at: [0.26, 0.1], pitch: -25},
     right_foot: {at: [-0.3, 0.1], pitch: -30}, left_hand: [0.6, 0.4, 0.4], right_hand: [0.3, 0.1, 0.45]}
  - {time: 0.23, hip: [-0.14, 0.78], lean: 22, left_foot: {at: [0.42, 0, 0.1], pitch: 0},
     right_foot: {at: [-0.46, 0, 0.12], pitch: -15}}
  - {time: 0.3, hip: [-0.1, 0.72]}
  - {time: 0.48, like: 0}
