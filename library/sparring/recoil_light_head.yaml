# The head is rocked back by one blow of a flurry, and comes forward again into the next.
version: 2
link: 0.28
chain: 0.12
lunge: {to: 0.18, least: -2, usual: -0.24, gait: skid}
lag: {arms: 0.03}
keys:
  - {time: 0, ease: linear}
  - {time: 0.06, hip: [0.02, 0.8], lean: -10, curl: -16, nod: -40, eyes_shut: 1, mouth: 0.6, brows: 0.8,
     left_hand: [0.62, -0.4, 0.35], right_hand: [0.3, -0.55, 0.25]}
  - {time: 0.2, hip: [0, 0.78], lean: 2, curl: 8, nod: -4, left_hand: [0.55, -0.5, 0.3], right_hand: [0.3, -0.55, 0.2]}
  - {time: 0.42, like: 0}
