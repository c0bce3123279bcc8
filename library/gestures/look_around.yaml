# Shades the eyes, and scans the distance.
version: 2
loop: [0.6, 2.4]
lag: {arms: 0.02, hands: 0.03}
spares: both
keys:
  - {time: 0, hip: [0, 1], hip_turn: 0, lean: 0, tilt: 0, curl: 0, twist: 0, nod: 0, head_turn: 0, shoulders: [0, 0],
     eyes_shut: 0, brows: 0, right_hand: {at: [0.08, -0.97, 0.1], elbow: 0, roll: 0, wrist: 0, wag: 0},
     left_hand: [0.08, -0.97, 0.1]}
  - {time: 0.26, hip: [0.01, 1], lean: -4, curl: -4, nod: 3,
     right_hand: {at: [0.56, -0.1, 0.26], elbow: 20, shape: flat}}
  - {time: 0.6, hip: [-0.07, 0.985, -0.04], hip_turn: 6, lean: 17, tilt: 7, curl: -10, twist: 3, nod: -11,
     head_turn: 2, right_shoulder: [6, 14], left_shoulder: [-8, 0], eyes_shut: 0.3, brows: -0.3,
     right_hand: {at: [1.25, 0.55, 0.6], from: head, elbow: 40, palm: down, fingers: [1, 0.1, -0.5]},
     left_hand: [-0.42, -0.8, 0.26]}
  - {time: 1.05, hip: [-0.08, 0.985, -0.05], lean: 20, tilt: 9, twist: 7, nod: -13, head_turn: 10, eyes_shut: 0.3}
  # The head leads each turn, with a blink, and the chest and the hips follow.
  - {time: 1.25, hip: [-0.04, 0.975, 0], head_turn: -20, eyes_shut: 0.9}
  - {time: 1.55, hip: [-0.02, 0.99, 0.04], hip_turn: -14, lean: 7, tilt: -8, twist: -36, nod: -9, head_turn: -30,
     eyes_shut: 0.3, left_hand: [-0.2, -0.86, 0.36]}
  - {time: 1.95, hip: [-0.02, 0.99, 0.05], lean: 8, tilt: -11, twist: -42, head_turn: -36}
  - {time: 2.15, head_turn: -4}
  - {time: 2.4, like: 0.6}
  - {time: 2.68, lean: 2, nod: 0, eyes_shut: 0,
     right_hand: {at: [0.55, -0.35, 0.2], elbow: 10, roll: -30, wrist: 0, wag: 0, shape: relaxed}}
  - {time: 2.95, like: 0}
