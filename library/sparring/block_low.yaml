# Draws the belly in, and beats the blow down with a forearm.
version: 2
moment: 0.13
loop: [0.13, 0.25]
until: 0.29
link: 0.3
chain: 0.16
keys:
  - {time: 0}
  - {time: 0.13, ease: stop, hip: [-0.16, 0.75], lean: 22, curl: 26, twist: -30, nod: -4,
     left_hand: {at: [0.62, -0.6, 0.25], roll: -60, elbow: 70}, right_hand: [0.42, 0.06, 0], right_foot: {pitch: -6}}
  - {time: 0.25, like: 0.13}
  - {time: 0.46, like: 0}
