# Looks at the wrist, and taps it.
version: 2
loop: [0.55, 1.35]
lag: {head: 0.04, hands: 0.04}
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, bend: 0, nod: 0, head_turn: 0, head_tilt: 0, left_shoulder: [0, 0],
     brows: 0, smile: 0, hands: {at: [0.08, -0.97, 0.1], roll: 0, wrist: 0, elbow: 0}, left_hand: {open: 0}}
  # The arm shoots out to clear the cuff, and then folds in.
  - {time: 0.25, hip: [0, 1, -0.02], lean: -4, curl: -6, bend: -4, nod: 2, left_shoulder: [12, 4],
     left_hand: {at: [0.82, -0.4, 0.15], roll: -30, elbow: 15, open: 35, shape: fist},
     right_hand: {at: [0.16, -0.88, 0.16], shape: point}}
  - {time: 0.55, hip: [-0.01, 0.99, -0.03], lean: -1, curl: 10, bend: 5, nod: 21, head_turn: 12, head_tilt: 5,
     left_shoulder: [8, 7], brows: -0.5, smile: -0.3,
     left_hand: {at: [0.6, -0.38, -0.12], roll: -50, wrist: 10, elbow: 36, open: 22},
     right_hand: {at: [-0.11, 0.19, 0.1], from: other_hand, roll: -50, wrist: 25, elbow: 12}}
  - {time: 0.7, ease: linear, right_hand: {at: [-0.09, 0.09, 0.05], from: other_hand, wrist: 38}}
  - {time: 0.85, right_hand: {at: [-0.11, 0.18, 0.08], from: other_hand, wrist: 20}}
  - {time: 0.98, ease: linear, right_hand: {at: [-0.09, 0.09, 0.05], from: other_hand, wrist: 38}}
  - {time: 1.1, lean: 2, curl: 14, nod: 23, brows: 0.7, left_hand: [0.59, -0.34, -0.12]}
  - {time: 1.35, like: 0.55}
  - {time: 1.58, lean: -2, curl: -3, nod: -4, head_turn: -3, right_hand: {at: [0.24, -0.84, 0.14], shape: relaxed},
     left_hand: {at: [0.42, -0.72, 0.05], elbow: 20, shape: relaxed}}
  - {time: 1.85, like: 0}
