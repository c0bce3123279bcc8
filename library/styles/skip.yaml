# Skips: a step and a hop on each foot in turn.
version: 1
speed: 1.4
only_walks: true
body: {lean: -3, curl: -12, head: -7, chest_turn: 1.4}
arms: {forward: 12, out: 6, elbow: 14, swing: 4, elbow_swing: 0.7, lag: -0.1}
legs: {step: 0.85, support: -0.06, push_off: 0.8, lift: 0.3, knee: 0.38, reach: 0.02, point: 28, strike: -26, hop: 0.13, tilt: 3}
standing:
  arms: {forward: 0}
