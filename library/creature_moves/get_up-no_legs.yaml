# Gets up from a fall, by no more than easing back into its own shape.
version: 2
keys:
  - {time: 0, lean: 0}
  - {time: 1.15, like: 0}
