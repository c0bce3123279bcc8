# Gives a thumbs-down.
version: 2
loop: [0.7, 1.35]
lag: {head: 0.08, hands: 0.03}
spares: left
keys:
  - {time: 0, hip: [0, 1], hip_tilt: 0, lean: 0, tilt: 0, curl: 0, bend: 0, nod: 0, head_turn: 0, head_tilt: 0,
     shoulders: [0, 0], brows: 0, smile: 0, eyes_shut: 0, left_hand: [0.08, -0.97, 0.1],
     right_hand: {at: [0.08, -0.97, 0.1], elbow: 0, roll: 0, wag: 0, open: 0}}
  # The verdict hangs in the air with the thumb level, and then falls.
  - {time: 0.38, hip: [0.01, 1], lean: -4, curl: -9, bend: 4, nod: -8, right_shoulder: [0, 14], brows: 0.5, smile: 0,
     right_hand: {at: [0.62, 0.14, 0.1], elbow: 35, roll: -50, open: 50, shape: thumbs_up}}
  - {time: 0.7, ease: overshoot, hip: [0.01, 0.988, 0.04], hip_tilt: -4, lean: -4, tilt: -2, curl: 12, bend: -7, nod: 6,
     head_turn: 12, head_tilt: 8, right_shoulder: [13, 9], left_shoulder: [-3, -3], brows: -0.8, smile: -1,
     eyes_shut: 0.35, right_hand: {at: [0.82, -0.24, 0.12], elbow: 70, roll: -105, wag: 0, open: 60},
     left_hand: [-0.12, -0.92, 0.2]}
  - {time: 1.05, curl: 8, head_turn: -4, right_hand: [0.8, -0.14, 0.12]}
  - {time: 1.35, like: 0.7}
  - {time: 1.6, right_hand: {at: [0.48, -0.7, 0.12], elbow: 20, roll: -35, shape: relaxed}}
  - {time: 1.88, like: 0}
