# Puts a finger to the lips.
version: 2
loop: [0.65, 1.45]
lag: {head: 0.03, hands: 0.04}
spares: left
keys:
  - {time: 0, hip: [0, 1], lean: 0, tilt: 0, curl: 0, nod: 0, head_turn: 0, shoulders: [0, 0], brows: 0, mouth: 0,
     hands: {at: [0.08, -0.97, 0.1], roll: 0, wrist: 0}, right_hand: {wag: 0}}
  # The finger is shown first, clear of the face, with a sharp breath in.
  - {time: 0.3, hip: [0.01, 1], lean: -5, curl: -8, nod: -2, shoulders: [-3, 10], brows: 0.9, mouth: 0,
     right_hand: {at: [0.5, 0, 0.3], wag: 20, shape: point}}
  # The other hand presses the noise down.
  - {time: 0.65, hip: [-0.06, 0.965], lean: 13, tilt: -2, curl: 12, nod: -15, head_turn: 0, shoulders: [8, 17],
     brows: -0.6, mouth: 0.2,
     right_hand: {at: [1.3, -0.75, 0.27], from: head, elbow: [0.1, -0.7, 1], palm: in, fingers: [0, 1, -0.6]},
     left_hand: {at: [0.2, -0.66, 0.5], roll: -60, wrist: -40, shape: spread}}
  - {time: 1.05, hip: [-0.07, 0.955], lean: 16, nod: -17, head_turn: -10, left_hand: [0.2, -0.76, 0.5]}
  - {time: 1.45, like: 0.65}
  - {time: 1.72, hip: [-0.01, 0.995], lean: 2, mouth: 0, left_hand: {shape: relaxed},
     right_hand: {at: [0.52, -0.4, 0.08], roll: 0, wrist: 0, wag: 0, shape: relaxed}}
  - {time: 2, like: 0}
