# Gathers itself, leaps, and flies in foot first.
version: 2
action: kick
aims_at: chest
push: [4.0, 1.6]
moment: 0.48
link: 0.9
chain: 0.84
lunge: {from: 0.14, to: 0.6, least: 0.8, usual: 1.4, most: 2.2, gait: leap}
lag: {head: 0.03}
keys:
  - {time: 0}
  - {time: 0.16, ease: stop, hip: [0.04, 0.56], lean: 34, curl: 24, nod: -26, twist: -10, head_turn: 10,
     left_foot: [0.42, 0, 0.1], right_foot: {at: [-0.46, 0, 0.12], pitch: -45},
     left_hand: [-0.2, -0.75, 0.25], right_hand: [-0.45, -0.7, 0.25]}
  - {time: 0.27, hip: [0.2, 1.1], lean: 12, curl: 6, nod: -6, left_foot: {at: [0.05, 0.16], pitch: -50},
     right_foot: {at: [0.05, 0.45], pitch: -40, turn: 0}, left_hand: [0.6, 0.25, 0.2], right_hand: [0.45, 0, 0.15]}
  - {time: 0.37, hip: [0.2, 1.42], lean: -8, curl: 26, left_foot: [0.02, 0.75], right_foot: {at: [0.72, 0.98], pitch: 20}}
  - {time: 0.47, hip: [0.2, 1.5], lean: -34, curl: 22, twist: -20, hip_turn: 28, head_turn: 20, nod: 30, mouth: 0.8,
     left_foot: {at: [0.28, 1.1], pitch: -20}, right_foot: {at: [1.17, 1.38], from: target, pitch: 75},
     left_hand: [0.6, -0.1, 0], right_hand: [-0.65, -0.35, 0.4]}
  - {time: 0.53, like: 0.47, hip: [0.14, 1.47]}
  - {time: 0.66, hip: [0.02, 1.2], lean: -4, left_foot: {at: [0.3, 0.38], pitch: -25},
     right_foot: {at: [0.12, 0.55], pitch: -25}, left_hand: [0.65, 0.3, 0.35], right_hand: [-0.1, 0, 0.7]}
  - {time: 0.78, like: 0, hip: [0.02, 0.8]}
  - {time: 0.86, hip: [0.02, 0.58], lean: 28, curl: 24, nod: -18}
  - {time: 1.08, like: 0}
