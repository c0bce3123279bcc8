# Shouts through cupped hands.
version: 2
loop: [0.7, 1.5]
lag: {head: 0.03, hands: 0.03}
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, nod: 0, mouth: 0, eyes_shut: 0, brows: 0, shoulders: [0, 0],
     hands: {at: [0.08, -0.97, 0.1], elbow: 0, roll: 0, wrist: 0, wag: 0}}
  # A deep breath.
  - {time: 0.38, hip: [0.04, 1], lean: -10, curl: -20, nod: -6, shoulders: [-8, 18], mouth: 0.3, brows: 0.6,
     hands: {at: [0.42, -0.18, 0.3], shape: flat}}
  - {time: 0.7, ease: overshoot, hip: [-0.09, 0.97], lean: 22, curl: -6, nod: -24, shoulders: [10, 12], mouth: 1,
     brows: -0.5, eyes_shut: 0.6,
     right_hand: {at: [1.15, -0.55, 0.75], from: head, palm: in, fingers: [0.25, 1, 0], elbow: 40},
     left_hand: {at: [1.25, -0.5, 0.75], from: head, palm: in, fingers: [0.25, 1, 0], elbow: 32}}
  - {time: 1.1, hip: [-0.1, 0.96], lean: 26, nod: -28, mouth: 0.85}
  - {time: 1.5, like: 0.7}
  - {time: 1.78, hip: [-0.02, 0.99], lean: 5, curl: 8, nod: -4, mouth: 0.1, eyes_shut: 0,
     hands: {at: [0.45, -0.45, 0.2], roll: 0, wrist: 0, wag: 0, shape: relaxed}}
  - {time: 2.1, like: 0}
