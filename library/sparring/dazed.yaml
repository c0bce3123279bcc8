# Sways with its arms hanging, wide open to the blow that will end it.
version: 2
link: 0.08
lag: {head: 0.07, arms: 0.08}
keys:
  - {time: 0}
  - {time: 0.22, hip: [0.03, 0.84], lean: 8, tilt: 5, curl: 22, nod: 20, twist: -10, head_turn: 10, eyes_shut: 0.7,
     mouth: 0.5, brows: 0.8, hands: {at: [0.22, -0.92, 0.15], shape: relaxed}}
  - {time: 0.55, hip: [-0.03, 0.86], lean: -8, tilt: -5, curl: 4, nod: -18, hands: [-0.08, -0.95, 0.18]}
  - {time: 0.9, like: 0.22}
  - {time: 1.2, like: 0}
