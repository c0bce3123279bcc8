# Loads the back hip, and strikes the aim from there.
version: 2
moment: 0.5
spares: left
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, twist: 0, hip_turn: 0, head_turn: 0, nod: 0, right_shoulder: [0, 0],
     hands: {at: [0.4, -0.4, 0.06], roll: 0, elbow: 0, shape: fist}}
  - {time: 0.3, ease: stop, hip: [-0.08, 0.94], lean: -5, curl: 10, twist: -34, hip_turn: -20, head_turn: 30, nod: 8,
     right_shoulder: [-10, 4], right_hand: {at: [0.3, -0.18, 0.2], roll: 10, elbow: 10}, left_hand: [0.6, 0.02, 0.25]}
  - {time: 0.38, hip: [0.01, 0.945], hip_turn: 10, twist: -10, head_turn: 10}
  - {time: 0.48, ease: stop, hip: [0.08, 0.97], lean: 10, curl: 6, twist: 30, hip_turn: 26, head_turn: -27, nod: -4,
     right_shoulder: [14, 10], right_hand: {at: [0.86, 0.2, 0.36], from: target, roll: -80, elbow: 35},
     left_hand: [0.32, -0.16, 0.04]}
  - {time: 0.56, like: 0.48, ease: stop, lean: 12, twist: 34}
  - {time: 0.85, like: 0, hip: [0, 0.96], lean: 4, curl: 6, right_hand: [0.4, -0.16, 0.06], left_hand: [0.5, -0.14, 0.04]}
