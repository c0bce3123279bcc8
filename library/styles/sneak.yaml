# Creeps, crouched, with long slow steps that land on the toes.
version: 1
speed: 0.55
only_walks: true
body: {crouch: 0.15, lean: 17, curl: 24, head: -20, glance: 32, sway: 0.8, chest_turn: 0.6}
arms: {forward: 14, elbow: 88, out: 8, wrist: -62, swing: 0.7, elbow_swing: 0.3, wrist_swing: 0.5}
legs: {step: 1.3, linger: 0.6, support: 0.08, push_off: 0.8, knee: 0.16, reach: 0.06, point: 28, strike: -42,
       sink: 0.03, lean: 13, nod: -6}
