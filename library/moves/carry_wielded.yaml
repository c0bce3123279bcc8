# Holds something by its handle, with its point up and ahead, clear of the face.
version: 2
loop: [0, 1]
keys:
  - {time: 0, right_hand: {at: [0.46, -0.64, 0.12], wag: 14, roll: 14, open: 30}}
  - {time: 1, like: 0}
