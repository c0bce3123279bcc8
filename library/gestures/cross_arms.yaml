# Folds the arms.
version: 2
loop: [0.7, 2]
lag: {head: 0.09, hands: 0.05}
spares: both
keys:
  - {time: 0, hip: [0, 1], hip_tilt: 0, lean: 0, tilt: 0, curl: 0, bend: 0, twist: 0, nod: 0, head_tilt: 0,
     shoulders: [0, 0], brows: 0, smile: 0, hands: {at: [0.08, -0.97, 0.1], wrist: 0}}
  # A breath lifts the chest and opens the arms. The left one goes in first, and the right over it.
  - {time: 0.26, hip: [0, 1], lean: 2, curl: -8, nod: -5, shoulders: [-4, 13],
     left_hand: [0.52, -0.52, 0.1], right_hand: {at: [0.48, -0.42, 0.34], wrist: 0}}
  - {time: 0.48, shoulders: [8, 15], left_hand: {at: [0.26, -0.41, -0.14], from: neck, elbow: [0.15, -0.4, 1],
     shape: fist}, right_hand: {at: [0.48, -0.3, 0.04], from: neck, shape: grip}}
  - {time: 0.7, hip: [0.04, 0.995, 0.04], hip_tilt: -5, lean: -8, tilt: -4, curl: 6, bend: -5, twist: -8, nod: 3,
     head_tilt: 7, shoulders: [9, 4], brows: -0.35, smile: -0.25,
     left_hand: {at: [0.26, -0.43, -0.15], from: neck, elbow: [0.15, -0.4, 1], wrist: 25},
     right_hand: {at: [0.32, -0.32, -0.15], from: neck, elbow: [0.1, -0.65, 1], wrist: 35}}
  - {time: 1.4, lean: -9, curl: 1, nod: -2, head_tilt: 10, shoulders: [7, 9]}
  - {time: 2, like: 0.7}
  - {time: 2.2, lean: -2, curl: 4, shoulders: [2, 2], right_hand: {at: [0.42, -0.68, 0.05], shape: relaxed},
     left_hand: {at: [0.4, -0.58, -0.08], shape: relaxed}}
  - {time: 2.5, like: 0}
