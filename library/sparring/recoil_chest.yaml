# The chest is driven back, and the head and the arms are left behind.
version: 2
link: 0.42
chain: 0.3
lunge: {to: 0.28, least: -2, usual: -0.42, gait: skid}
keys:
  - {time: 0, ease: linear}
  - {time: 0.08, hip: [-0.04, 0.82], lean: -12, curl: 36, nod: 34, eyes_shut: 1, mouth: 0.7, brows: 0.8}
  - {time: 0.16, lean: -18, right_foot: {pitch: 0}, left_hand: [0.9, -0.1, 0.3], right_hand: [0.8, -0.35, 0]}
  - {time: 0.34, hip: [-0.08, 0.72], lean: 16, curl: 22, nod: 0, eyes_shut: 0.5, mouth: 0.3}
  - {time: 0.54, like: 0}
