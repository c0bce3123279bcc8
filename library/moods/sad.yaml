# Bowed, slow and heavy.
version: 1
speed: 0.7
body: {crouch: 0.004, lean: 5, curl: 28, head: 26, chest_turn: 0.5}
arms: {forward: 8, elbow: -8, swing: 0.35, elbow_swing: 0.4, lag: 0.06}
legs: {step: 0.92, support: 0.04, lift: 0.55, strike: -6, nod: 3}
standing:
  body: {lean: 7, head: 24}
