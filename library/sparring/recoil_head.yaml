# The head snaps back, and drags the body after it.
version: 2
link: 0.42
chain: 0.3
lunge: {to: 0.26, least: -2, usual: -0.34}
lag: {arms: 0.03}
keys:
  - {time: 0, ease: linear}
  - {time: 0.05, lean: -14, curl: -20, nod: -40, eyes_shut: 1, mouth: 0.7, brows: 0.8}
  - {time: 0.16, hip: [0.0, 0.84], lean: -34, curl: -30, nod: -26, twist: -42, head_turn: 5, right_foot: {pitch: 0},
     left_hand: [0.8, -0.3, 0.45], right_hand: [0.1, -0.72, 0.35]}
  - {time: 0.34, hip: [-0.08, 0.73], lean: 4, curl: 20, nod: 14, eyes_shut: 0.6, mouth: 0.3}
  - {time: 0.54, like: 0}
