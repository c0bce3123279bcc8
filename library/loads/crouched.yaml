# Under a low ceiling: it scurries, bent double.
version: 1
speed: 0.8
only_walks: true
body: {crouch: 0.22, lean: 54, curl: 22, head: 8, sway: 0.7, chest_turn: 0.6}
arms: {forward: 6, elbow: 62, out: 8, swing: 0.6, elbow_swing: 0.4}
legs: {step: 0.95, support: 0.05, lift: 0.6, strike: -8}
