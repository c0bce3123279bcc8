# Creeps, hunched and furtive. Use it together with a slow walk.
version: 2
loop: [0.5, 2.1]
lag: {head: 0.04, hands: 0.1}
spares: both
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, twist: 0, nod: 0, head_turn: 0, brows: 0, shoulders: [0, 0],
     hands: {at: [0.08, -0.97, 0.1], roll: 0, wrist: 0, open: 0}}
  - {time: 0.16, lean: -3, shoulders: [0, 10]}
  # The hands hang like paws, and the head darts from one side to the other.
  - {time: 0.5, hip: [-0.08, 0.85], lean: 20, curl: 26, twist: 8, nod: -30, head_turn: 0, shoulders: [12, 24],
     brows: 0.5, right_hand: {at: [0.44, -0.08, 0.16], roll: -80, wrist: 55, open: 20},
     left_hand: {at: [0.56, 0.06, 0.1], roll: -80, wrist: 55, open: 20}}
  - {time: 0.9, hip: [-0.07, 0.88], lean: 16, twist: -6, head_turn: 0, right_hand: [0.56, 0.04, 0.1],
     left_hand: [0.44, -0.1, 0.16]}
  - {time: 1.15, ease: stop, head_turn: -55, twist: -16, nod: -20}
  - {time: 1.3, hip: [-0.08, 0.85], lean: 18, right_hand: [0.44, -0.08, 0.16], left_hand: [0.56, 0.06, 0.1]}
  - {time: 1.42, ease: stop, head_turn: -58}
  - {time: 1.7, ease: stop, hip: [-0.07, 0.88], lean: 16, twist: 10, head_turn: 42, nod: -22,
     right_hand: [0.56, 0.04, 0.1], left_hand: [0.44, -0.1, 0.16]}
  - {time: 1.88, ease: stop, head_turn: 45}
  - {time: 2.1, like: 0.5}
  - {time: 2.55, like: 0}
