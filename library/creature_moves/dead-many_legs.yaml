# Lies dead on its back, with its legs curled over it.
version: 2
posture: true
loop: [0, 1]
keys:
  - {time: 0, hip: [0, 0], tilt: 170, chains: {legs: {free: 1, bend: [50, 20, 25]}, left_legs: {bend: [60, 15, 35]}}}
  - {time: 1, like: 0}
