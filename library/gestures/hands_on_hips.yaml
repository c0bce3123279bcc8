# Plants both hands on the hips.
version: 2
loop: [0.62, 1.8]
lag: {head: 0.09, hands: 0.04}
spares: both
keys:
  - {time: 0, hip: [0, 1], hip_tilt: 0, lean: 0, tilt: 0, curl: 0, bend: 0, twist: 0, nod: 0, head_turn: 0,
     head_tilt: 0, shoulders: [0, 0], hands: {at: [0.08, -0.97, 0.1], wrist: 0}}
  # The elbows fly up and out, so that the fists can come down on the hips.
  - {time: 0.24, hip: [-0.01, 0.985], lean: 4, curl: 9, nod: 6, shoulders: [5, 12],
     right_hand: {at: [0.16, -0.62, 0.38], elbow: [-1, 0, 0.7], shape: fist},
     left_hand: {at: [0.18, -0.72, 0.32], elbow: [-1, 0, 0.7], shape: fist}}
  - {time: 0.42, right_hand: {at: [0.1, 0.2, 0.2], from: hip, elbow: [-0.9, 0, 1], wrist: 5}}
  - {time: 0.62, ease: overshoot, hip: [0.03, 1, -0.04], hip_tilt: 6, lean: -3, tilt: 4, curl: -15, bend: 6, twist: -4,
     nod: -2, head_turn: 4, head_tilt: -6, shoulders: [-8, 3],
     right_hand: {at: [0.1, 0.2, 0.2], from: hip, elbow: [-0.9, 0, 1], wrist: 5},
     left_hand: {at: [0.1, 0.18, 0.2], from: hip, elbow: [-0.7, 0, 1], wrist: 5}}
  - {time: 1.25, curl: -19, nod: -4, head_tilt: -3, shoulders: [-10, 7]}
  - {time: 1.8, like: 0.62}
  - {time: 2.02, curl: 3, shoulders: [2, -3], hands: {at: [0.1, -0.88, 0.22], shape: relaxed}}
  - {time: 2.25, like: 0}
