# Ducks behind both arms.
version: 2
mood: scared
loop: [0.5, 1.1]
lag: {head: 0.03, hands: 0.04}
keys:
  - {time: 0, hip: [0, 1], lean: 0, tilt: 0, curl: 0, twist: 0, nod: 0, head_turn: 0, mouth: 0, eyes_shut: 0,
     shoulders: [0, 0], hands: {at: [0.08, -0.97, 0.1], elbow: 0, roll: 0}}
  # A start upwards, and then away from it.
  - {time: 0.16, hip: [-0.01, 1], lean: -8, curl: -8, nod: -6, shoulders: [0, 22], eyes_shut: 0,
     hands: {at: [0.36, -0.6, 0.2], shape: spread}}
  - {time: 0.5, ease: overshoot, hip: [-0.2, 0.74, 0.03], lean: 20, tilt: 7, curl: 34, twist: 14, nod: 12,
     head_turn: 14, shoulders: [14, 28], eyes_shut: 1, mouth: 0.3,
     right_hand: {at: [0.9, 1.35, 0.3], from: head, palm: ahead, elbow: [0.8, 0, 0.8]},
     left_hand: {at: [1.7, -0.1, 0.5], from: head, palm: ahead, elbow: [0.2, -1, 0.6]}}
  # It trembles, and risks one look.
  - {time: 0.65, hip: [-0.2, 0.725, 0.03], tilt: 9}
  - {time: 0.8, hip: [-0.19, 0.755, 0.03], tilt: 6, nod: 3, head_turn: 3, eyes_shut: 0.3}
  - {time: 0.95, hip: [-0.2, 0.73, 0.03], tilt: 9}
  - {time: 1.1, like: 0.5}
  - {time: 1.42, hip: [-0.08, 0.91], lean: 8, curl: 16, nod: -8, eyes_shut: 0, shoulders: [6, 16],
     hands: {at: [0.46, -0.32, 0.12], roll: -30, shape: relaxed}}
  - {time: 1.8, like: 0}
