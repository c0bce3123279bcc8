# Sits back behind an upright forearm.
version: 2
moment: 0.12
loop: [0.12, 0.24]
until: 0.28
link: 0.3
chain: 0.15
keys:
  - {time: 0}
  - {time: 0.12, ease: stop, hip: [-0.08, 0.75], lean: 0, curl: 24, twist: -25, nod: 10, left_shoulder: [10, 10],
     left_hand: {at: [0.56, 0.46, 0.2], roll: 40}, right_hand: [0.42, 0.04, -0.05], right_foot: {pitch: -6}}
  - {time: 0.24, like: 0.12}
  - {time: 0.44, like: 0}
