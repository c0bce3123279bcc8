# The front leg is knocked from under it, and it only just stays up.
version: 2
link: 0.44
lunge: {to: 0.3, least: -2, usual: -0.2}
lag: {head: 0.04}
keys:
  - {time: 0}
  - {time: 0.13, hip: [-0.08, 0.8], lean: 26, curl: 20, nod: 16, mouth: 0.7, brows: 0.8,
     left_foot: {at: [0, 0.22], pitch: -40}, left_hand: [0.8, 0.2, 0.4], right_hand: [-0.3, -0.4, 0.5]}
  - {time: 0.34, hip: [-0.04, 0.64], lean: 30, left_foot: {at: [0.42, 0, 0.1], pitch: 0}}
  - {time: 0.58, like: 0}
