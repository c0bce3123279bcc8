# Points ahead.
version: 2
loop: [0.55, 1.3]
lag: {head: 0.04, arms: 0.02, hands: 0.04}
spares: left
points: true
keys:
  - {time: 0, hip: [0, 1], lean: 0, tilt: 0, curl: 0, bend: 0, twist: 0, nod: 0, head_turn: 0, shoulders: [0, 0],
     brows: 0, right_hand: {at: [0.08, -0.97, 0.1], open: 0}, left_hand: [0.08, -0.97, 0.1]}
  # The finger is drawn back to the shoulder, and thrown.
  - {time: 0.25, hip: [-0.02, 0.995, 0.01], lean: -5, tilt: 2, curl: -6, twist: -12, nod: 2, head_turn: 8,
     right_shoulder: [-10, 8], brows: 0.6, right_hand: {at: [0.38, -0.02, 0.14], open: 35, shape: point},
     left_hand: [0.16, -0.92, 0.12]}
  - {time: 0.55, ease: overshoot, hip: [0.04, 0.99, -0.03], lean: 10, tilt: -6, curl: -3, bend: -5, twist: 10, nod: -8,
     head_turn: -18, right_shoulder: [16, 6], left_shoulder: [-10, 0], brows: 0.3,
     right_hand: {at: [0.94, 0.27, 0.17], open: 68}, left_hand: [-0.34, -0.84, 0.22]}
  - {time: 0.95, lean: 11.5, nod: -10, right_hand: [0.93, 0.31, 0.17], left_hand: [-0.3, -0.86, 0.22]}
  - {time: 1.3, like: 0.55}
  - {time: 1.53, hip: [0, 0.995], lean: 1, right_hand: {at: [0.56, -0.5, 0.12], shape: relaxed}}
  - {time: 1.8, like: 0}
