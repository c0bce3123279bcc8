# Nods off where it stands, and sleepwalks with its arms out.
version: 1
speed: 0.55
body: {lean: -4, head: -10, head_tilt: 8, sway: 1.5, chest_turn: 0.4}
arms: {forward: 86, elbow: -8, wrist: -40, swing: 0.15, elbow_swing: 0, wrist_swing: 0}
legs: {step: 0.92, lift: 0.6, strike: -5, tilt: 2.5}
standing:
  body: {crouch: 0.005, lean: 4, curl: 24, head: 28, head_tilt: 10}
  arms: {forward: 4, elbow: -9, wrist: 0}
