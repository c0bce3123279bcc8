# Lies dead on its back, with its feet in the air.
version: 2
posture: true
loop: [0, 1]
keys:
  - {time: 0, hip: [0.3, 0], chest: 0, tilt: 165, nod: -35, head_tilt: -50, mouth: 0.3,
     chains: {legs: {free: 1}, left_leg: {bend: 15}, right_leg: {bend: -12}}}
  - {time: 1, like: 0}
