# Lifts the front shin into a low kick.
version: 2
moment: 0.14
until: 0.32
link: 0.42
chain: 0.34
keys:
  - {time: 0}
  - {time: 0.14, ease: stop, hip: [-0.16, 0.84], lean: 10, curl: 24, nod: 14, left_foot: {at: [0.36, 0.16], pitch: -35},
     right_foot: {pitch: 0}, left_hand: [0.7, -0.3, 0.22]}
  - {time: 0.28, like: 0.14}
  - {time: 0.44, like: 0}
