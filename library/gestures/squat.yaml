# Does squats.
version: 2
seen_from: side
loop: [0.3, 2.1]
repeat: 2
lag: {head: 0.06, arms: 0.04, hands: 0.06}
spares: both
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, nod: 0, shoulders: [0, 0], mouth: 0, brows: 0,
     left_foot: {at: [0.03, 0, 0.17], turn: 14}, right_foot: {at: [-0.02, 0, 0.17], turn: 14},
     hands: {at: [0.08, -0.97, 0.1], roll: 0}}
  - {time: 0.3, hip: [0.01, 1], lean: -2, curl: -8, nod: 0, shoulders: [-5, 4], mouth: 0, brows: 0,
     hands: {at: [0, -0.96, 0.14], roll: -10, shape: flat}}
  # The hips go back before they go down. The back stays flat, and the arms level.
  - {time: 0.62, hip: [-0.17, 0.86], lean: 20, nod: -14, hands: [0.8, -0.5, 0.12]}
  - {time: 1.15, hip: [-0.33, 0.43], lean: 40, curl: -12, nod: -32, shoulders: [10, 6], brows: -0.5, mouth: 0,
     left_hand: {at: [0.72, 0.66, 0.08], roll: -85}, right_hand: {at: [0.78, 0.58, 0.08], roll: -85}}
  - {time: 1.28, hip: [-0.33, 0.44], lean: 42}
  - {time: 1.58, hip: [-0.17, 0.82], lean: 25, nod: -20, mouth: 0.4, hands: [0.9, -0.3, 0.12]}
  - {time: 1.86, hip: [0.025, 1], lean: -4, curl: -10, nod: 0, brows: 0, hands: {at: [-0.16, -0.94, 0.16], roll: 0}}
  - {time: 2.1, like: 0.3}
  - {time: 2.3, like: 0, hands: {shape: relaxed}}
