# Trudges, slumped, with dragging feet and dangling arms.
version: 1
speed: 0.58
body: {crouch: 0.025, lean: 14, curl: 38, head: 26, sway: 1.6, hip_drop: 1.5, chest_turn: 1.3}
arms: {forward: 14, elbow: -11, swing: 0.8, elbow_swing: 0.3, wrist_swing: 1.6, lag: 0.16}
legs: {step: 0.95, support: 0.08, linger: 0.25, push_off: 0.8, lift: 0.35, strike: -9, toe_out: 6, track: 0.015,
       sink: 0.025, lean: 4, tilt: 4, nod: 9}
