# Wags a finger: no, no, no.
version: 2
loop: [0.52, 0.88]
repeat: 3
lag: {head: 0.06, hands: 0.04}
spares: left
keys:
  - {time: 0, hip: [0, 1], lean: 0, tilt: 0, curl: 0, nod: 0, head_turn: 0, shoulders: [0, 0], brows: 0, smile: 0,
     hands: {at: [0.08, -0.97, 0.1], wrist: 0}, right_hand: {wag: 0, open: 0}}
  # Drawn up to full height, before bearing down on the culprit.
  - {time: 0.26, hip: [0.02, 1], lean: -5, curl: -10, nod: -6, shoulders: [-4, 10], brows: 0.4,
     right_hand: {at: [0.42, -0.12, 0.12], open: 35, shape: point}, left_hand: {at: [0.06, -0.74, 0.32], shape: fist}}
  - {time: 0.52, hip: [-0.06, 0.99, 0.03], lean: 14, tilt: -4, curl: 5, nod: -11, head_turn: 5,
     right_shoulder: [9, 7], left_shoulder: [-8, 5], brows: -0.8, smile: -0.6,
     right_hand: {at: [0.52, 0.24, 0.12], wag: 28, open: 58},
     left_hand: {at: [0.1, 0.18, 0.19], from: hip, elbow: [-0.7, 0, 1], wrist: 5}}
  # The head shakes against the finger.
  - {time: 0.7, lean: 15.5, nod: -8, head_turn: -13, right_hand: {at: [0.7, 0.16, 0.14], wag: -8}}
  - {time: 0.88, like: 0.52}
  - {time: 1.15, hip: [0, 1], lean: 0, curl: -4, nod: -4, right_hand: {at: [0.48, -0.44, 0.12], shape: relaxed},
     left_hand: {at: [0.06, -0.86, 0.22], shape: relaxed}}
  - {time: 1.45, like: 0}
