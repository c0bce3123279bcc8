# Reels in circles, with a hand to the head.
version: 2
mood: confused
loop: [0.6, 2.2]
lag: {head: 0.2, arms: 0.14, hands: 0.12}
spares: both
keys:
  - {time: 0, hip: [0, 1], lean: 0, tilt: 0, curl: 0, bend: 0, nod: 0, head_turn: 0, head_tilt: 0, mouth: 0,
     eyes_shut: 0, hands: {at: [0.08, -0.97, 0.1], elbow: 0, roll: 0, wrist: 0, wag: 0}}
  # The hips go round one way, and the chest and then the head after them.
  - {time: 0.6, hip: [-0.05, 0.95, 0], lean: 11, tilt: 0, curl: 12, bend: 0, nod: 12, head_tilt: 0, eyes_shut: 0.6,
     mouth: 0.3,
     right_hand: {at: [0.6, 0.6, 0.85], from: head, palm: in, fingers: [-0.4, 1, -0.5], elbow: [0.6, -0.3, 1], shape: spread},
     left_hand: {at: [0.25, -0.72, 0.56], shape: spread}}
  - {time: 1, hip: [0, 0.97, -0.07], lean: 1, tilt: 10, curl: 0, bend: 12, nod: 0, head_tilt: 14,
     left_hand: [0.05, -0.5, 0.76]}
  - {time: 1.4, hip: [0.06, 0.94, 0], lean: -11, tilt: 0, curl: -12, bend: 0, nod: -14, head_tilt: 0,
     left_hand: [0.42, -0.56, 0.55]}
  - {time: 1.8, hip: [0, 0.97, 0.07], lean: 1, tilt: -10, curl: 0, bend: -12, nod: 0, head_tilt: -14,
     left_hand: [0.2, -0.5, 0.74]}
  - {time: 2.2, like: 0.6}
  # It shakes its head clear.
  - {time: 2.45, head_turn: 0, eyes_shut: 1, right_hand: {at: [0.4, -0.2, 0.35], roll: 0, wrist: 0, wag: 0},
     hands: {shape: relaxed}}
  - {time: 2.57, head_turn: 20}
  - {time: 2.71, head_turn: -16}
  - {time: 3, like: 0}
