# Saunters, nose in the air, with its hands behind it.
version: 1
speed: 0.85
body: {lean: -6, curl: -12, head: -10, head_tilt: -6, hip_turn: 1.3, chest_turn: 1.8}
arms: {forward: -24, out: -4, elbow: 22, elbow_out: 48, swing: 0.25, elbow_swing: 0.1}
legs: {step: 1.08, strike: 8, toe_out: 7, tilt: 2}
