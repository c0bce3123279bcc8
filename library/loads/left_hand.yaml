# A heavy thing in the left hand: that arm hangs still, and the body leans away with the other held out.
version: 1
speed: 0.74
body: {lean: 3, tilt: -11, head_tilt: -3, chest_turn: 0.5}
left_arm: {forward: 5, elbow: -12, swing: 0.08, elbow_swing: 0.05, wrist_swing: 0}
right_arm: {out: 26, swing: 1.3}
legs: {support: 0.04, lift: 0.8}
left_leg: {time: 1.1, dip: 0.012, lean: 3}
right_leg: {step: 0.88, time: 0.9}
standing:
  right_arm: {out: 8}
