# Shakes the head no.
version: 2
loop: [0.18, 0.62]
lag: {head: 0.03}
# The arms have no keys, so that one can refuse while they do something else.
spares: both
keys:
  - {time: 0, lean: 0, curl: 0, twist: 0, nod: 0, head_turn: 0, head_tilt: 0, shoulders: [0, 0], brows: 0, smile: 0,
     eyes_shut: 0}
  # The body draws back from the idea, and the chest turns a little with each swing.
  - {time: 0.18, lean: -4, curl: 5, twist: -5, nod: 6, head_turn: -36, head_tilt: -4, shoulders: [2, 6], brows: -0.5,
     smile: -0.5, eyes_shut: 0.5}
  - {time: 0.4, twist: 5, nod: 8, head_turn: 27, head_tilt: 4}
  - {time: 0.62, like: 0.18}
  - {time: 0.83, twist: 3, nod: 8, head_turn: 20, head_tilt: 3, brows: -0.5, smile: -0.5}
  - {time: 1.03, lean: -1, twist: -1, head_turn: -11, head_tilt: -1, shoulders: [1, -2], eyes_shut: 0}
  - {time: 1.25, like: 0}
