# Makes itself small, and hurries off with its toes in.
version: 1
speed: 1.05
body: {lean: 2, curl: 20, head: 20, head_tilt: 8, sway: 0.6, chest_turn: 0.4}
arms: {forward: 6, out: -5, elbow: 20, elbow_out: 30, swing: 0.2, elbow_swing: 0.2}
legs: {step: 0.8, lift: 0.7, toe_out: -10}
standing:
  body: {lean: 0, curl: 16, head: 16}
