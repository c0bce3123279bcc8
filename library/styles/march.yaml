# Marches, bolt upright, with high knees and straight arms.
version: 1
only_walks: true
body: {lean: -6, curl: -14, head: -4, sway: 0.5, hip_turn: 0.5, hip_drop: 0.3, chest_turn: 0.4}
arms: {forward: 20, elbow: -13, swing: 4, elbow_swing: 0, wrist_swing: 0, lag: -0.07}
legs: {step: 0.95, support: -0.06, push_off: 0.7, lift: 0.3, knee: 0.42, reach: 0.2, point: 12, strike: -12, toe_out: -3}
standing:
  arms: {forward: 2}
