# Stamps along, head first, with the elbows out.
version: 1
speed: 1.2
body: {crouch: 0.004, lean: 8, curl: 10, head: 4, chest_turn: 1.6}
arms: {forward: -8, out: 6, elbow: 48, elbow_out: 14, swing: 1.8, elbow_swing: 0.4, wrist_swing: 0.2}
legs: {knee: 0.06, track: 0.02, strike: -4, sink: 0.015, nod: 3}
standing:
  body: {lean: 7, head: 6}
  arms: {forward: -20, out: 0, elbow_out: 0}
