# Shuffles, bent over, with a hand on the small of the back.
version: 1
speed: 0.38
only_walks: true
body: {crouch: 0.05, lean: 27, curl: 46, head: -16, sway: 1.1, hip_turn: 0.5, hip_drop: 0.5, chest_turn: 0.4}
left_arm: {forward: -70, elbow: 70, elbow_out: 38, swing: 0.1, elbow_swing: 0, wrist_swing: 0}
right_arm: {forward: 10, elbow: 26, wrist: -20, swing: 1.1, elbow_swing: 0.5}
legs: {step: 0.62, support: 0.13, linger: 0.3, push_off: 0.6, lift: 0.5, strike: -3, track: 0.03, toe_out: 9, tilt: 2,
       nod: 3}
