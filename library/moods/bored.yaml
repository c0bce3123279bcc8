# Slouches, hips first, and scuffs along.
version: 1
speed: 0.74
body: {lean: -5, curl: 22, head: 2, head_tilt: 10, sway: 1.4, hip_drop: 1.5}
arms: {elbow: -8, swing: 0.8, elbow_swing: 0.5, lag: 0.12}
legs: {lift: 0.55, reach: 0.03, toe_out: 6, tilt: 2}
