# Goes on tiptoe, in quick small steps, with the hands up for balance.
version: 1
speed: 0.55
only_walks: true
body: {lean: 0, curl: -6, head: 0, sway: 0.7, hip_turn: 0.6}
arms: {forward: 4, out: 30, elbow: 84, elbow_out: -12, wrist: -72, swing: 0.9, elbow_swing: 0.3}
legs: {step: 0.68, lift: 0.6, knee: 0.13, reach: 0.04, point: 8, heel: 42, track: -0.02, tilt: 1.5}
