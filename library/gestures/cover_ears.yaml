# Clamps both hands over the ears.
version: 2
loop: [0.52, 1.32]
lag: {head: 0.03}
keys:
  - {time: 0, hip: [0, 1], lean: 0, tilt: 0, curl: 0, twist: 0, nod: 0, head_turn: 0, mouth: 0, eyes_shut: 0, brows: 0,
     smile: 0, shoulders: [0, 0], hands: {at: [0.08, -0.97, 0.1], elbow: 0, roll: 0, wrist: 0, wag: 0}}
  - {time: 0.22, lean: -6, curl: -8, shoulders: [0, 20], brows: 0.8, hands: {at: [0.34, -0.3, 0.42], shape: flat}}
  - {time: 0.52, hip: [-0.07, 0.91], lean: 11, tilt: 3, curl: 26, twist: 10, nod: 4, head_turn: 8, shoulders: [6, 24],
     eyes_shut: 1, brows: -1, smile: -0.8, mouth: 0.3,
     hands: {at: [0, -0.05, 1.12], from: head, palm: in, fingers: [-0.4, 1, 0], elbow: [1, -0.2, 0.8]}}
  - {time: 0.92, hip: [-0.08, 0.89], lean: 13, tilt: -3, twist: -10, head_turn: -8}
  - {time: 1.32, like: 0.52}
  - {time: 1.68, eyes_shut: 0, nod: -5, hands: {at: [0.34, -0.28, 0.36], roll: 0, wrist: 0, wag: 0, shape: relaxed}}
  - {time: 2.05, like: 0}
