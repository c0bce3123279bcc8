# Lies down on the back, until told to stand or walk.
version: 2
posture: true
seen_from: side
loop: [2.1, 5.1]
lag: {head: 0.09, hands: 0.04}
keys:
  - {time: 0, hip: [0, 1], lean: 0, tilt: 0, curl: 0, twist: 0, nod: 0, left_foot: [0.04, 0],
     right_foot: {at: [-0.03, 0], pitch: 0}, hands: {at: [0.08, -0.97, 0.1], roll: 0, wrist: 0, elbow: 0}}
  - {time: 0.15, hip: [0, 0.98], lean: 4, nod: 12}
  - {time: 0.55, hip: [-0.26, 0.38], lean: 40, tilt: -5, curl: 30, twist: -18, nod: -6,
     left_hand: [0.85, -0.05, 0.25], right_hand: [0.1, -0.85, 0.42]}
  - {time: 0.8, hip: [-0.42, 0.1, -0.04], lean: 20, tilt: -20,
     right_hand: {at: [-0.54, 0, 0.38], from: ground, roll: -40, wrist: -60, elbow: 0}}
  - {time: 1.02, hip: [-0.55, -0.02], lean: -8, tilt: -11, curl: 34, twist: -12, nod: 12,
     right_foot: {at: [-0.03, 0], pitch: 0}, left_hand: {at: [0.85, -0.25, 0.15], elbow: 0}}
  # Down by way of the elbow. The back unrolls, a leg goes out against its weight, and the head lands last.
  - {time: 1.46, lean: -54, tilt: -5, curl: 36, nod: 32, right_foot: {at: [0.24, 0.08], pitch: 25},
     left_hand: [0.55, -0.68, 0.12], right_hand: {at: [-0.54, 0, 0.38], from: ground, wrist: -10, elbow: 25}}
  - {time: 1.82, lean: -87, tilt: 0, curl: 6, twist: 0, nod: 20, right_foot: {at: [0.485, 0], pitch: 55}}
  - {time: 2.1, hip: [-0.55, -0.02], lean: -89, tilt: 0, curl: 0, twist: 0, nod: 3,
     right_foot: {at: [0.485, 0], pitch: 55},
     left_hand: {at: [0.12, 0.12, 0.06], from: hip, roll: 0, wrist: 25, elbow: 55},
     right_hand: {at: [-0.54, 0, 0.38], from: ground, roll: -80, wrist: 0, elbow: 70}}
  - {time: 3.4, curl: -5, right_foot: {pitch: 51}, left_hand: {at: [0.14, 0.12, 0.06], from: hip}}
  - {time: 5.1, like: 2.1}
  # The head leads the way up, and the free arm throws the weight forward.
  - {time: 5.28, lean: -82, curl: 22, nod: 34, right_foot: {at: [0.485, 0], pitch: 50}}
  - {time: 5.56, like: 1.46, lean: -48, left_hand: {elbow: 0}}
  - {time: 5.84, like: 1.02, lean: -2}
  - {time: 6.08, like: 0.8, lean: 28, nod: -4, left_hand: [0.92, 0.1, 0.2]}
  - {time: 6.33, hip: [-0.23, 0.38], lean: 46, tilt: -4, curl: 28, twist: -6, nod: -20,
     left_hand: [0.88, -0.2, 0.15], right_hand: {at: [0.4, -0.8, 0.3], roll: 0, wrist: 0}}
  - {time: 6.76, hip: [0, 0.99], lean: 1, tilt: 0, curl: -3, nod: -3, left_hand: [0.05, -0.96, 0.12]}
  - {time: 6.95, like: 0}
