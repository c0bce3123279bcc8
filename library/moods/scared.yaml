# Hunched, with quick small steps and darting looks.
version: 1
speed: 0.85
body: {crouch: 0.04, lean: 0, curl: 30, head: 4, glance: 28, chest_turn: 0.4}
arms: {forward: 22, elbow: 105, swing: 0.2, elbow_swing: 0.1, wrist_swing: 0.3}
legs: {step: 0.72, strike: -10}
standing:
  body: {crouch: 0.005, lean: -5, head: 10, glance: 0}
  arms: {forward: 26}
