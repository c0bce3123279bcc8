# Recoils, face turned away, and picks its feet up.
version: 1
speed: 0.9
body: {lean: -8, curl: 8, head: -6, head_turn: -14, head_tilt: -5}
arms: {forward: 4, out: 6, elbow: 62, wrist: 28, swing: 0.35, elbow_swing: 0.3}
legs: {step: 0.85, knee: 0.05, strike: -8}
