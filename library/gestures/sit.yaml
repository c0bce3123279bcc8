# Sits.
version: 2
posture: true
seen_from: side
loop: [1.5, 4.5]
lag: {head: 0.08, hands: 0.04}
spares: both
keys:
  - {time: 0, hip: [0, 1], lean: 0, tilt: 0, curl: 0, twist: 0, nod: 0, head_turn: 0, shoulders: [0, 0],
     left_foot: {at: [0.04, 0], knee: 0}, right_foot: {at: [-0.03, 0], pitch: 0, knee: 0},
     hands: {at: [0.08, -0.97, 0.1], roll: 0, wrist: 0}}
  # A glance at the place, and a squat with one arm out for balance and the other feeling for the floor.
  - {time: 0.16, hip: [0, 0.98], lean: 4, nod: 12, head_turn: -20}
  - {time: 0.56, hip: [-0.26, 0.38], lean: 40, tilt: -6, curl: 30, twist: -18, nod: -4, head_turn: -10,
     left_hand: [0.85, -0.05, 0.25], right_hand: [0.1, -0.85, 0.42]}
  - {time: 0.82, hip: [-0.43, 0.1, -0.04], lean: 22, tilt: -20, head_turn: 10,
     right_hand: {at: [-0.5, 0, 0.38], from: ground, roll: -30, wrist: -60}}
  - {time: 1.04, hip: [-0.58, -0.02], lean: -7, tilt: -11, curl: 32, twist: -10, nod: 14,
     right_foot: {at: [-0.03, 0], pitch: 0}, left_hand: [0.82, -0.25, 0.15],
     right_hand: {at: [-0.5, 0, 0.38], from: ground, roll: -30, wrist: -60}}
  - {time: 1.22, hip: [-0.58, -0.02], right_foot: {at: [0.12, 0.04], pitch: 10}, right_hand: [0.25, -0.65, 0.38]}
  # One knee stays up to hang an arm on.
  - {time: 1.5, hip: [-0.58, -0.02], lean: 8, tilt: 0, curl: 24, twist: -4, nod: -8, head_turn: 4, shoulders: [8, 0],
     left_foot: {knee: 10}, right_foot: {at: [0.26, 0], pitch: 22, knee: 16},
     left_hand: {at: [0.72, -0.14, 0.1], roll: -75, wrist: 40},
     right_hand: {at: [0.54, -0.44, 0.14], roll: -75, wrist: 0}}
  - {time: 2.8, lean: 6, curl: 17, nod: -8, shoulders: [4, 3], right_foot: {pitch: 26}}
  - {time: 4.5, like: 1.5}
  # The foot comes in, the body rocks back, and the hand pushes it over the feet.
  - {time: 4.62, right_foot: {at: [0.12, 0.04], pitch: 8}, right_hand: [0.25, -0.65, 0.38]}
  - {time: 4.78, like: 1.04, head_turn: 6}
  - {time: 5.02, like: 0.82, lean: 28, nod: -4, left_hand: [0.92, 0.1, 0.2]}
  - {time: 5.26, hip: [-0.23, 0.38], lean: 46, tilt: -4, curl: 28, twist: -6, nod: -20,
     left_hand: [0.88, -0.2, 0.15], right_hand: {at: [0.4, -0.8, 0.3], roll: 0, wrist: 0}}
  - {time: 5.68, hip: [0, 0.99], lean: 1, tilt: 0, curl: -3, nod: -3, left_hand: [0.05, -0.96, 0.12]}
  - {time: 5.85, like: 0}
