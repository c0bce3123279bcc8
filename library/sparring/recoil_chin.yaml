# Is lifted off its feet by a blow from below.
version: 2
link: 0.5
chain: 0.42
lunge: {to: 0.32, least: -2, usual: -0.5, gait: skid}
lag: {arms: 0.04}
keys:
  - {time: 0, ease: linear}
  - {time: 0.06, hip: [0.06, 0.95], lean: -10, curl: -24, nod: -42, eyes_shut: 1, mouth: 0.8, brows: 0.8}
  - {time: 0.17, hip: [0.08, 1.1], lean: -28, curl: -34, nod: -32, left_foot: {at: [0.45, 0.22], pitch: -30},
     right_foot: {at: [-0.1, 0.14], pitch: -50}, left_hand: [0.5, -0.7, 0.4], right_hand: [-0.25, -0.8, 0.35]}
  - {time: 0.33, hip: [-0.06, 0.82], lean: -10, left_foot: {at: [0.42, 0, 0.1], pitch: 0},
     right_foot: {at: [-0.46, 0, 0.12], pitch: -10}}
  - {time: 0.44, hip: [-0.08, 0.67], lean: 18, curl: 26, nod: 16, eyes_shut: 0.6, mouth: 0.3}
  - {time: 0.66, like: 0}
