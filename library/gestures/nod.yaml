# Nods yes.
version: 2
loop: [0.15, 0.6]
lag: {head: 0.04}
# The arms have no keys, so that one can nod while they do something else.
spares: both
keys:
  - {time: 0, lean: 0, curl: 0, nod: 0, head_tilt: 0, shoulders: [0, 0], brows: 0, smile: 0, eyes_shut: 0}
  - {time: 0.15, lean: -2, curl: -5, nod: -13, head_tilt: 2, shoulders: [-2, 4], brows: 0.5, smile: 0.3, eyes_shut: 0}
  - {time: 0.34, lean: 4, curl: 9, nod: 24, head_tilt: 4, shoulders: [4, -2], brows: 0.1, eyes_shut: 0.7}
  - {time: 0.6, like: 0.15}
  # The last is smaller, and dies away.
  - {time: 0.76, lean: 2, curl: 5, nod: 16, shoulders: [2, -1], smile: 0.4, eyes_shut: 0.4}
  - {time: 0.93, lean: -0.5, curl: -1, nod: -3, eyes_shut: 0}
  - {time: 1.05, like: 0}
