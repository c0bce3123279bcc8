# Puts its nose to the ground, and casts about in short sniffs.
version: 2
needs: [legs]
loop: [0.65, 1.75]
lag: {head: 0.04, tips: 0.1}
keys:
  - {time: 0, hip: [0, 1], reach: {ground: 0}, nod: 0, head_turn: 0,
     chains: {legs: {at: [0, 0]}, tail: {bend: 0, sway: 0}, ears: {bend: 0}}}
  - {time: 0.18, ease: stop, hip: [-0.02, 1], reach: {ground: 0}, nod: -10}
  - {time: 0.65, hip: [0, 0.98], reach: {ground: 0.93}, nod: 0, head_turn: 0,
     chains: {tail: {bend: 18, sway: 15}, ears: {bend: 15}}}
  - {time: 0.76, reach: {ground: 0.86}}
  - {time: 0.87, hip: [0.05, 0.98], reach: {ground: 0.94}, head_turn: 16}
  - {time: 0.98, reach: {ground: 0.87}}
  - {time: 1.09, hip: [0.09, 0.98], reach: {ground: 0.95}, chains: {tail: {bend: 6, sway: -15}}}
  - {time: 1.35, reach: {ground: 0.78}, head_turn: -6}
  - {time: 1.53, hip: [0.02, 0.98], reach: {ground: 0.94}, head_turn: -16}
  - {time: 1.64, reach: {ground: 0.87}}
  - {time: 1.75, like: 0.65}
  - {time: 2.15, hip: [-0.02, 1], reach: {ground: 0}, nod: -9, chains: {ears: {bend: -8}}}
  - {time: 2.4, like: 0}
