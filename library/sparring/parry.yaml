# Throws its own weapon across the line of another's.
version: 2
moment: 0.15
loop: [0.15, 0.27]
until: 0.32
link: 0.32
chain: 0.19
spares: left
keys:
  - {time: 0, right_hand: {at: [0.46, -0.64, 0.12], wag: 14, roll: 14}}
  - {time: 0.15, ease: stop, hip: [-0.1, 0.74], lean: -4, curl: 14, twist: 20, head_turn: -18, nod: 0,
     right_hand: {at: [0.8, 0.05, 0.25], wag: -28, roll: 0}, left_hand: [-0.45, -0.5, 0.3], right_foot: {pitch: -6}}
  - {time: 0.27, like: 0.15}
  - {time: 0.5, like: 0}
