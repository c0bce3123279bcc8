# Tells a secret behind a hand.
version: 2
loop: [0.95, 1.85]
lag: {head: 0.03, hands: 0.04}
spares: left
keys:
  - {time: 0, hip: [0, 1], lean: 0, tilt: 0, curl: 0, bend: 0, nod: 0, head_turn: 0, shoulders: [0, 0], brows: 0,
     mouth: 0, smile: 0, eyes_shut: 0, right_hand: {at: [0.08, -0.97, 0.1], roll: 0, wrist: 0, wag: 0},
     left_hand: [0.08, -0.97, 0.1]}
  # A look over the shoulder, to see who might hear.
  - {time: 0.24, lean: -4, tilt: -2, curl: -4, head_turn: -46, shoulders: [0, 7], brows: -0.4, eyes_shut: 0.3,
     right_hand: [0.16, -0.9, 0.12]}
  - {time: 0.48, hip: [0.01, 1, 0], lean: -4, tilt: -2, head_turn: -52,
     right_hand: {at: [0.42, -0.46, 0.16], shape: flat}}
  - {time: 0.95, hip: [-0.06, 0.975, -0.05], lean: 17, tilt: 10, curl: 12, bend: 8, nod: -17, head_turn: -4,
     shoulders: [9, 14], brows: 0.6, mouth: 0.05, smile: 0.3, eyes_shut: 0.2,
     right_hand: {at: [1.3, -0.5, 0.9], from: head, elbow: [-0.3, -0.6, 1], palm: in, fingers: [0.35, 1]},
     left_hand: [-0.24, -0.86, 0.14]}
  - {time: 1.08, mouth: 0.3}
  - {time: 1.2, mouth: 0.05, nod: -14}
  - {time: 1.32, mouth: 0.35}
  - {time: 1.43, lean: 19, tilt: 12, nod: -20, mouth: 0.1, brows: 1}
  - {time: 1.62, mouth: 0.3, nod: -15}
  - {time: 1.85, like: 0.95}
  # Straightens up as if nothing had been said.
  - {time: 2.15, hip: [0.01, 1], lean: -3, tilt: -1, curl: -5, nod: -5, mouth: 0,
     right_hand: {at: [0.44, -0.55, 0.12], roll: 0, wrist: 0, wag: 0, shape: relaxed}}
  - {time: 2.45, like: 0}
