# Takes a long breath, and sags.
version: 2
loop: [1.45, 1.95]
lag: {head: 0.12, arms: 0.08, hands: 0.1}
spares: both
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, nod: 0, head_tilt: 0, mouth: 0, eyes_shut: 0, brows: 0, smile: 0,
     shoulders: [0, 0], hands: [0.08, -0.97, 0.1]}
  - {time: 0.7, ease: stop, hip: [0.03, 1], lean: -6, curl: -22, nod: -16, head_tilt: 3, shoulders: [-6, 26],
     brows: 0.7, eyes_shut: 0.2, hands: [0.06, -0.88, 0.22]}
  - {time: 0.82, lean: -6, curl: -23, shoulders: [-6, 27], mouth: 0}
  # The shoulders go first, and the head last. The arms are only weights.
  - {time: 1.15, shoulders: [10, -10], mouth: 0.35, eyes_shut: 1}
  - {time: 1.45, hip: [-0.02, 0.965], lean: 9, curl: 34, nod: 22, head_tilt: -4, shoulders: [14, -10], brows: 0.3,
     smile: -0.6, mouth: 0.1, eyes_shut: 0.8, hands: [0.24, -0.97, 0.04]}
  - {time: 1.7, lean: 10, curl: 36, nod: 25, hands: [0.18, -0.98, 0.04]}
  - {time: 1.95, like: 1.45}
  - {time: 2.6, like: 0}
