# Puts a hand up, as in class.
version: 2
loop: [0.58, 1.45]
lag: {head: 0.07, arms: 0.02, hands: 0.05}
spares: left
keys:
  - {time: 0, hip: [0, 1], lean: 0, tilt: 0, curl: 0, bend: 0, nod: 0, head_tilt: 0, shoulders: [0, 0], brows: 0,
     smile: 0, right_hand: {at: [0.08, -0.97, 0.1], roll: 0, open: 0}, left_hand: [0.08, -0.97, 0.1]}
  - {time: 0.22, hip: [-0.01, 0.975], lean: 5, tilt: -2, curl: 10, bend: -5, nod: 5, right_shoulder: [4, -4],
     right_hand: {at: [0.42, -0.2, 0.14], shape: flat}}
  # One side stretches from the hip to the fingertips, and the other shoulder drops.
  - {time: 0.58, ease: overshoot, hip: [0.04, 1, -0.04], lean: -8, tilt: 7, curl: -13, bend: 12, nod: -7, head_tilt: 5,
     right_shoulder: [2, 26], left_shoulder: [-4, -7], brows: 0.9, smile: 0.4,
     right_hand: {at: [0.63, 0.74, 0.16], roll: -15, open: 48}, left_hand: [-0.18, -0.93, 0.14]}
  # It strains to be seen.
  - {time: 0.85, hip: [0.04, 0.99, -0.03], bend: 9, right_shoulder: [2, 20], right_hand: [0.64, 0.68, 0.18]}
  - {time: 1.08, hip: [0.05, 1, -0.05], tilt: 9, bend: 15, nod: -10, right_shoulder: [2, 31],
     right_hand: [0.61, 0.77, 0.15]}
  - {time: 1.45, like: 0.58}
  - {time: 1.72, curl: 3, right_shoulder: [0, 2], right_hand: {at: [0.48, -0.18, 0.14], shape: relaxed}}
  - {time: 2, like: 0}
