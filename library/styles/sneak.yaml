# Creeps, crouched, with long slow steps that land on the toes.
version: 1
speed: 0.55
only_walks: true
body: {crouch: 0.1, lean: 8, curl: 26, head: -10, glance: 32, sway: 0.8, chest_turn: 0.6}
arms: {forward: 6, elbow: 100, out: 10, wrist: -80, swing: 0.7, elbow_swing: 0.3, wrist_swing: 0.5}
legs: {step: 1.3, linger: 0.6, support: 0.08, push_off: 0.8, lift: 0.2, knee: 0.24, reach: 0.1, point: 28, strike: -42,
       lean: 24, nod: -10}
