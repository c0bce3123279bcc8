# Struts, leaning back, with rolling shoulders and wide arms.
version: 1
speed: 0.85
body: {crouch: 0.01, lean: -11, curl: -8, head: -4, sway: 1.7, hip_turn: 1.6, hip_drop: 1.6, chest_turn: 3.2}
arms: {forward: -9, out: 11, elbow: 20, elbow_out: 32, swing: 1.9, elbow_swing: 1.3, lag: 0.04}
legs: {step: 1.15, linger: 0.15, reach: 0.04, swing_out: 0.05, track: 0.035, toe_out: 15, strike: 12, sink: 0.04,
       lean: -3, tilt: 5, nod: -7}
