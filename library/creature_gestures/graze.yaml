# Lowers its head, tears at the grass, and chews, with a swish of its tail.
version: 2
needs: [jaw, legs]
loop: [1.2, 3.2]
lag: {head: 0.06, tips: 0.16}
keys:
  - {time: 0, hip: [0, 1], reach: {ground: 0}, nod: 0, head_turn: 0, mouth: 0, eyes_shut: 0,
     chains: {legs: {at: [0, 0]}, left_foreleg: {at: [0, 0]}, tail: {bend: 0, sway: 0}, ears: {bend: 0}}}
  - {time: 0.25, ease: stop, reach: {ground: 0}, nod: -5, chains: {left_foreleg: {at: [0, 0]}}}
  - {time: 0.5, chains: {left_foreleg: {at: [0.16, 0.09]}}}
  - {time: 0.75, ease: stop, chains: {left_foreleg: {at: [0.32, 0]}}}
  - {time: 1.2, hip: [0.04, 0.99], reach: {ground: 0.9}, nod: 0, head_turn: 0, mouth: 0.5, eyes_shut: 0.4,
     chains: {left_foreleg: {at: [0.32, 0]}, tail: {bend: 0, sway: 0}, ears: {bend: -10}}}
  - {time: 1.4, ease: stop, reach: {ground: 0.93}, mouth: 0}
  - {time: 1.6, ease: snap, hip: [0.01, 0.99], reach: {ground: 0.84}, head_turn: 10, chains: {ears: {bend: -25}}}
  - {time: 1.8, mouth: 0.3, chains: {tail: {bend: 0, sway: 0}, ears: {bend: -10}}}
  - {time: 2.0, mouth: 0}
  - {time: 2.2, mouth: 0.3, reach: {ground: 0.78}, chains: {tail: {bend: 32, sway: 35}}}
  - {time: 2.4, mouth: 0}
  - {time: 2.6, mouth: 0.3, head_turn: -5, chains: {tail: {bend: -6, sway: -22}}}
  - {time: 2.8, mouth: 0, reach: {ground: 0.8}}
  - {time: 3.2, like: 1.2}
  - {time: 3.4, mouth: 0, chains: {left_foreleg: {at: [0.32, 0]}}}
  - {time: 3.65, mouth: 0.3, chains: {left_foreleg: {at: [0.16, 0.08]}}}
  - {time: 3.9, ease: stop, mouth: 0, chains: {left_foreleg: {at: [0, 0]}}}
  - {time: 4.1, reach: {ground: 0}, nod: -5, mouth: 0.25}
  - {time: 4.4, like: 0}
