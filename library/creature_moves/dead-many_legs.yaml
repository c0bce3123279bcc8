# Lies dead on its back, with its legs curled over it.
version: 2
posture: true
loop: [0, 1]
keys:
  - {time: 0, hip: [0, 0], tilt: 170,
     chains: {legs: {free: 1, bend: [38, 5, 25]}, left_legs: {bend: [48, 0, 12], sway: 8}}}
  - {time: 1, like: 0}
