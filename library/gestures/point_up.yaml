# Points at something overhead, and looks at it.
version: 2
loop: [0.65, 1.4]
lag: {arms: 0.04, hands: 0.05}
spares: left
points: true
keys:
  - {time: 0, hip: [0, 1], lean: 0, tilt: 0, curl: 0, bend: 0, nod: 0, head_turn: 0, shoulders: [0, 0], brows: 0,
     mouth: 0, right_hand: {at: [0.08, -0.97, 0.1], open: 0}, left_hand: [0.08, -0.97, 0.1]}
  # The eyes get there before the arm.
  - {time: 0.26, hip: [0, 0.975], lean: 3, curl: 6, bend: -4, nod: -22, right_shoulder: [0, -3], brows: 0.8,
     right_hand: {at: [0.4, -0.2, 0.12], shape: point}}
  - {time: 0.65, ease: overshoot, hip: [0.05, 1, -0.04], lean: -9, tilt: 6, curl: -16, bend: 8, nod: -22,
     head_turn: -14, right_shoulder: [4, 24], left_shoulder: [-8, -5], brows: 0.9, mouth: 0.35,
     right_hand: {at: [0.66, 0.72, 0.14], open: 62}, left_hand: [-0.32, -0.86, 0.26]}
  - {time: 1.05, lean: -10, nod: -25, right_shoulder: [4, 28], right_hand: [0.64, 0.75, 0.14]}
  - {time: 1.4, like: 0.65}
  - {time: 1.68, lean: -1, nod: -10, mouth: 0, right_hand: {at: [0.52, -0.25, 0.12], shape: relaxed}}
  - {time: 2, like: 0}
