# Shows off both biceps.
version: 2
mood: proud
loop: [0.75, 1.55]
lag: {head: 0.07, hands: 0.04}
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, bend: 0, nod: 0, head_turn: 0, shoulders: [0, 0], smile: 0,
     hands: {at: [0.08, -0.97, 0.1], elbow: back, roll: 0, wrist: 0, close: 0}}
  - {time: 0.16, hip: [0, 0.97], lean: 6, curl: 14, nod: 8, shoulders: [10, 0],
     hands: {at: [0.25, -0.85, 0.12], elbow: [-1, 0, 0.3], shape: fist}}
  # The arms go wide and then clench. From the side one goes ahead and one behind, so that both show.
  - {time: 0.44, hip: [0, 1], lean: -4, curl: -12, nod: -8, shoulders: [-4, 14],
     left_hand: {at: [0.1, 0.32, 0.88], elbow: [-0.3, -1, 0.3], close: 65},
     right_hand: {at: [0.1, 0.22, 0.9], elbow: [-0.3, -1, 0.3], close: -65}}
  - {time: 0.75, ease: overshoot, hip: [0, 0.95, 0.03], lean: -3, curl: -18, bend: -8, nod: 0, head_turn: -28,
     shoulders: [-6, 10], smile: 0.7, hands: {roll: 80, wrist: 45},
     left_hand: {at: [0.04, 0.42, 0.46], elbow: [0, -1, 1], close: 65},
     right_hand: {at: [0.04, 0.48, 0.42], elbow: [0, -1, 1], close: -65}}
  - {time: 1.2, hip: [0, 0.97, 0.02], curl: -12, bend: -4, nod: -6, head_turn: -16, shoulders: [-4, 6],
     hands: {wrist: 25},
     left_hand: {at: [0.04, 0.44, 0.56], elbow: [0, -1, 0.8]},
     right_hand: {at: [0.04, 0.48, 0.55], elbow: [0, -1, 0.8]}}
  - {time: 1.55, like: 0.75}
  - {time: 1.78, hands: {at: [0.3, -0.45, 0.5], elbow: [-0.5, -1, 0], roll: 20, wrist: 0, shape: relaxed}}
  - {time: 2.02, like: 0}
