# Pushes its head up into a hand, shuts its eyes, and wags. It keeps step with a person's `pet`.
version: 2
loop: [0.9, 1.9]
lag: {head: 0.06, tips: 0.06}
keys:
  - {time: 0, nod: 0, head_tilt: 0, eyes_shut: 0, smile: 0, chains: {tail: {bend: 0, sway: 0}, ears: {bend: 0}}}
  - {time: 0.45, nod: -16, eyes_shut: 0, chains: {tail: {bend: 12, sway: 15}, ears: {bend: 10}}}
  - {time: 0.68, chains: {tail: {bend: -12, sway: -25}}}
  - {time: 0.9, nod: -8, head_tilt: 6, eyes_shut: 1, smile: 1, chains: {tail: {bend: 24, sway: 35}, ears: {bend: -22}}}
  - {time: 1.067, chains: {tail: {bend: -22, sway: -35}}}
  - {time: 1.233, chains: {tail: {bend: 24, sway: 35}}}
  - {time: 1.4, nod: -18, head_tilt: -5, chains: {tail: {bend: -22, sway: -35}}}
  - {time: 1.567, chains: {tail: {bend: 24, sway: 35}}}
  - {time: 1.733, chains: {tail: {bend: -22, sway: -35}}}
  - {time: 1.9, like: 0.9}
  - {time: 2.1, nod: -16, eyes_shut: 0, chains: {tail: {bend: -14, sway: -20}}}
  - {time: 2.3, chains: {tail: {bend: 8, sway: 10}}}
  - {time: 2.6, like: 0}
