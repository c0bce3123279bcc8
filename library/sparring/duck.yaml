# Drops under a blow, with its eyes on whoever threw it.
version: 2
moment: 0.15
loop: [0.15, 0.29]
until: 0.34
link: 0.36
chain: 0.22
lunge: {to: 0.16, usual: -0.12}
lag: {head: 0.02}
keys:
  - {time: 0}
  - {time: 0.15, ease: stop, hip: [-0.12, 0.47], lean: 46, curl: 26, twist: -12, nod: -24, head_turn: 10,
     left_hand: [0.56, 0.08, 0.15], right_hand: [0.42, -0.06, 0.06], right_foot: {pitch: -45}}
  - {time: 0.29, like: 0.15}
  - {time: 0.52, like: 0}
