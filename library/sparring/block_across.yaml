# Turns its shoulders, and brings the back forearm across in place of the front one.
version: 2
moment: 0.12
until: 0.28
link: 0.3
chain: 0.15
keys:
  - {time: 0}
  - {time: 0.12, ease: stop, hip: [-0.08, 0.73], lean: 0, curl: 22, twist: 14, hip_turn: -4, head_turn: -12, nod: 10,
     right_shoulder: [10, 10], right_hand: {at: [0.58, 0.46, 0.14], roll: 40}, left_hand: [0.3, -0.4, 0.2],
     right_foot: {pitch: -10}}
  - {time: 0.24, like: 0.12}
  - {time: 0.44, like: 0}
