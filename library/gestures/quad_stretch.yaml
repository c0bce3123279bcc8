# Stands on one leg, and pulls the other heel up behind.
version: 2
seen_from: side
travels: true  # it stays on its mark, but this keeps the foot in the hand at any strength
loop: [1.1, 2.9]
lag: {head: 0.08, hands: 0.04}
keys:
  - {time: 0, hip: [0, 1], lean: 0, tilt: 0, curl: 0, twist: 0, nod: 0, head_turn: 0, left_foot: [0.01, 0],
     right_foot: {at: [-0.01, 0], pitch: 0}, hands: {at: [0.08, -0.97, 0.1], roll: 0, wrist: 0}}
  - {time: 0.2, hip: [0.01, 0.98, 0.05], lean: 4, nod: 8, right_foot: {at: [-0.01, 0], pitch: -25}}
  - {time: 0.45, right_foot: {ankle: [-0.38, 0.42], pitch: -95}, left_hand: [0.6, -0.5, 0.35]}
  # The body dips to catch the foot, and then stands tall and pushes its hips through.
  - {time: 0.72, hip: [0, 0.96, 0.06], lean: 12, tilt: -5, curl: 6, twist: -20, nod: 10, head_turn: -15,
     right_foot: {ankle: [-0.3, 0.8], pitch: -150}, right_hand: {at: [-0.36, 0.03, 0.16], from: hip, shape: grip}}
  - {time: 1.1, hip: [0.04, 0.99, 0.06], lean: 4, tilt: 1, curl: -16, twist: -10, nod: -4, head_turn: 8,
     right_foot: {ankle: [-0.26, 0.93], pitch: -175},
     right_hand: {at: [-0.42, 0.08, 0.14], from: hip, roll: 0, wrist: 20},
     left_hand: {at: [0.92, 0.12, 0.3], roll: -80, wrist: -10, shape: flat}}
  - {time: 1.75, hip: [0.05, 0.985, 0.075], lean: 7, tilt: -2, left_hand: [0.9, 0.24, 0.32]}
  - {time: 2.3, hip: [0.055, 0.99, 0.05], lean: 4, tilt: 2, curl: -21, right_foot: {ankle: [-0.24, 0.96], pitch: -180},
     left_hand: [0.93, 0.08, 0.26]}
  - {time: 2.9, like: 1.1}
  - {time: 3.18, hip: [0.01, 0.98, 0.05], curl: -3, right_foot: {ankle: [-0.38, 0.42], pitch: -95},
     right_hand: {at: [-0.15, -0.93, 0.2], shape: relaxed}, left_hand: {at: [0.65, -0.55, 0.25], shape: relaxed}}
  - {time: 3.45, hip: [0, 0.98, 0.02], right_foot: {at: [-0.01, 0], pitch: -20}}
  - {time: 3.7, like: 0}
