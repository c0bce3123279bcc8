# Slumped, with dragging feet.
version: 1
speed: 0.72
body: {crouch: 0.005, lean: 10, curl: 32, head: 18, sway: 1.4}
arms: {forward: 8, elbow: -9, swing: 0.6, elbow_swing: 0.4, lag: 0.1}
legs: {support: 0.05, linger: 0.12, lift: 0.5, strike: -7, sink: 0.01, tilt: 2, nod: 5}
standing:
  body: {lean: 12, curl: 34}
