# A heavy thing held in front: it leans back against that, and waddles.
version: 1
speed: 0.62
body: {crouch: 0.035, lean: -13, curl: 6, head: 8, sway: 1.7, hip_turn: 0.6, chest_turn: 0.2}
arms: {swing: 0.1, elbow_swing: 0.1, wrist_swing: 0}
legs: {step: 0.85, support: 0.08, lift: 0.6, strike: -6, track: 0.035, toe_out: 8, tilt: 3}
standing:
  body: {crouch: 0.004}
