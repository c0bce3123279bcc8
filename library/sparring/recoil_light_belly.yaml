# Jerks over one blow of a flurry, which brings its chin into the way of the next.
version: 2
link: 0.3
chain: 0.12
lunge: {to: 0.18, least: -2, usual: -0.24, gait: skid}
lag: {head: 0.02}
keys:
  - {time: 0, ease: linear}
  - {time: 0.08, hip: [-0.14, 0.82], lean: 22, curl: 38, nod: 8, eyes_shut: 1, mouth: 0.8, brows: 0.8,
     left_hand: [0.6, -0.4, 0.3], right_hand: [0.4, -0.55, 0.15]}
  - {time: 0.22, hip: [-0.1, 0.78], lean: 16, curl: 26, nod: -8, eyes_shut: 0.6, mouth: 0.4}
  - {time: 0.44, like: 0}
