# Stays on a ladder, and looks about.
version: 2
seen_from: side
loop: [0.5, 4.6]
keys:
  - {time: 0, nod: -24, head_turn: 0}
  - {time: 0.5, nod: 0, head_turn: 0}
  - {time: 1.3, nod: 8, head_turn: 65}
  - {time: 2.1, nod: 12, head_turn: 70}
  - {time: 3.1, nod: 6, head_turn: -65}
  - {time: 3.8, nod: 10, head_turn: -70}
  - {time: 4.6, like: 0.5}
