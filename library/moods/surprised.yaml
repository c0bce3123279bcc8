# Drawn back, with the hands up.
version: 1
speed: 0.9
body: {lean: -6, curl: -10, head: -6}
arms: {forward: 10, elbow: 50, swing: 0.4, elbow_swing: 0.3}
legs: {step: 0.92}
standing:
  body: {lean: -7}
  arms: {forward: 14, elbow: 62}
