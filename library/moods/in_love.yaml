# Floats along, swaying. It stands with its hands at its heart.
version: 1
speed: 0.82
body: {lean: -3, curl: -10, head: -9, head_tilt: 12, sway: 1.5, hip_drop: 1.6, chest_turn: 1.6}
arms: {out: 10, elbow: 4, wrist: -15, swing: 1.6, wrist_swing: 1.8, lag: 0.08}
legs: {knee: 0.03, point: 10, track: -0.025, strike: -8, tilt: 3}
standing:
  body: {lean: 3, curl: -8, head: -5}
  arms: {forward: 8, out: -8, elbow: 104, elbow_out: 22, wrist: 15}
