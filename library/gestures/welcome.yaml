# Opens both arms in welcome.
version: 2
mood: happy
loop: [0.85, 1.6]
lag: {head: 0.09, arms: 0.04, hands: 0.08}
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, bend: 0, nod: 0, head_tilt: 0, shoulders: [0, 0], brows: 0, mouth: 0,
     hands: {at: [0.08, -0.97, 0.1], roll: 0, wrist: 0, open: 0}}
  # It comes from the heart: the hands gather there, and the chest opens ahead of them.
  - {time: 0.32, hip: [-0.02, 0.98], lean: 6, curl: 13, nod: 9, shoulders: [10, 4], mouth: 0,
     hands: {roll: 30, wrist: 25, open: 0, shape: flat}, right_hand: [0.42, -0.3, -0.04], left_hand: [0.42, -0.46, 0]}
  - {time: 0.85, ease: overshoot, hip: [0.05, 1, -0.02], lean: -5, curl: -18, bend: 4, nod: -2, head_tilt: 9,
     shoulders: [-10, 7], brows: 0.8, mouth: 0.35, hands: {roll: 50, wrist: -22, open: 30, shape: spread},
     right_hand: [0.58, -0.56, 0.46], left_hand: [0.72, -0.36, 0.44]}
  - {time: 1.25, lean: -3, nod: 3, head_tilt: 12, mouth: 0.15, right_hand: [0.57, -0.52, 0.52],
     left_hand: [0.7, -0.32, 0.5]}
  - {time: 1.6, like: 0.85}
  - {time: 1.88, curl: 2, mouth: 0, hands: {roll: 25, shape: relaxed}, right_hand: [0.3, -0.84, 0.26],
     left_hand: [0.42, -0.72, 0.28]}
  - {time: 2.15, like: 0}
