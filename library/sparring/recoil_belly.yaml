# Folds over the blow, and skids back.
version: 2
link: 0.46
chain: 0.3
lunge: {to: 0.3, least: -2, usual: -0.36, gait: skid}
lag: {head: 0.03}
keys:
  - {time: 0, ease: linear}
  - {time: 0.1, hip: [-0.16, 0.84], lean: 36, curl: 44, nod: 10, eyes_shut: 1, mouth: 0.9, brows: 0.8, twist: -8,
     right_foot: {pitch: -40}}
  - {time: 0.14, left_hand: [0.85, 0, 0.2], right_hand: [0.7, -0.25, 0.1]}
  - {time: 0.3, hip: [-0.18, 0.7], lean: 44, curl: 40, nod: 6, eyes_shut: 0.7, mouth: 0.5,
     left_hand: [0.6, -0.3, 0.2], right_hand: [0.2, -0.6, -0.1]}
  - {time: 0.6, like: 0}
