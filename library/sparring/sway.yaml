# Bends away from a blow at the head, which falls just short.
version: 2
moment: 0.15
until: 0.3
link: 0.36
chain: 0.21
lunge: {to: 0.17, least: -1, usual: -0.16}
lag: {head: 0.015}
keys:
  - {time: 0}
  - {time: 0.16, hip: [-0.1, 0.76], lean: -28, curl: -6, twist: -32, nod: 16, brows: 0.5, right_foot: {pitch: 0},
     left_hand: [0.6, -0.62, 0.3], right_hand: [-0.1, -0.6, 0.2]}
  - {time: 0.26, ease: stop, hip: [-0.12, 0.73], lean: -33, curl: -10, right_hand: [-0.3, -0.66, 0.25]}
  - {time: 0.52, like: 0}
