# Holds a pole before the shoulder, tipped back so that its top is over the head.
version: 2
loop: [0, 1]
keys:
  - {time: 0, right_hand: {at: [0.47, -0.17, 0.04], elbow: 6, wag: 12, roll: -6, open: 22}}
  - {time: 1, like: 0}
