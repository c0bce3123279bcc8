# Is struck from behind, and arches away.
version: 2
link: 0.42
lunge: {to: 0.28, usual: 0.38, most: 2}
keys:
  - {time: 0, ease: linear}
  - {time: 0.09, hip: [0.14, 0.82], lean: 16, curl: -30, nod: -34, eyes_shut: 1, mouth: 0.7, brows: 0.8}
  - {time: 0.18, lean: 28, left_hand: [-0.1, -0.7, 0.4], right_hand: [-0.4, -0.6, 0.4]}
  - {time: 0.34, hip: [0.1, 0.72], lean: 32, curl: 24, nod: 10, eyes_shut: 0.5, mouth: 0.3}
  - {time: 0.56, like: 0}
