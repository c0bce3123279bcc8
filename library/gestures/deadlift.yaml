# Lifts a heavy bar from the floor to the hips.
version: 2
seen_from: side
loop: [0.85, 3.35]
repeat: 2
lag: {head: 0.06}
props: [dumbbell]
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, nod: 0, shoulders: [0, 0], brows: 0, mouth: 0,
     feet: {at: [0, 0, 0.14], turn: 10}, hands: {at: [0.08, -0.97, 0.1], roll: 0}}
  - {time: 0.2, hip: [0.01, 1], lean: -3, curl: -8, nod: 10, shoulders: [-4, 8], hands: [0.06, -0.95, 0.18]}
  - {time: 0.85, hip: [-0.34, 0.64], lean: 66, curl: 18, nod: -20, shoulders: [12, 0], brows: -0.3, mouth: 0,
     hands: {at: [0.87, -0.48, 0.14], roll: -85, shape: fist}}
  # The hips drop and the back flattens before the bar moves. The arms are only ropes, and the bar goes straight up.
  - {time: 1.12, hip: [-0.37, 0.57], lean: 58, curl: -12, nod: -34, brows: -1, hands: [0.82, -0.56, 0.14]}
  - {time: 1.62, hip: [-0.31, 0.83], lean: 49, curl: -4, nod: -30, shoulders: [10, -8], mouth: 0.2,
     hands: [0.7, -0.7, 0.14]}
  - {time: 2.05, hip: [0.04, 1], lean: -10, curl: -18, nod: -4, shoulders: [-12, -3], mouth: 0.5,
     hands: [0.2, -0.97, 0.16]}
  - {time: 2.45, hip: [0.03, 1], lean: -8, curl: -15, nod: 0, brows: -0.5, mouth: 0.1, hands: [0.21, -0.97, 0.16]}
  - {time: 2.9, hip: [-0.3, 0.86], lean: 48, curl: -4, nod: -24, shoulders: [6, -6], hands: [0.69, -0.71, 0.14]}
  - {time: 3.35, like: 0.85}
  - {time: 3.7, hip: [-0.14, 0.92], lean: 26, curl: 18, nod: -4,
     hands: {at: [0.4, -0.87, 0.14], roll: -20, shape: relaxed}}
  - {time: 3.95, hip: [0.01, 1], lean: -2, curl: -5, nod: -4}
  - {time: 4.15, like: 0}
