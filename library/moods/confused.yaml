# Hesitant, with the head on one side, looking about.
version: 1
speed: 0.78
body: {lean: -2, head: -6, head_tilt: 12, glance: 30}
arms: {elbow: 24, swing: 0.6}
legs: {step: 0.92, linger: 0.15}
standing:
  body: {head: -8, head_tilt: 14, glance: 0}
  arms: {forward: -4, elbow: 34}
