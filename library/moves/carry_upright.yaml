# Holds something level in front, with the elbow at the side.
version: 2
loop: [0, 1]
keys:
  - {time: 0, right_hand: {at: [0.54, -0.5, 0.05], elbow: 4, open: 22}}
  - {time: 1, like: 0}
