# Gets down on the hands, and runs the knees to the chest.
version: 2
seen_from: side
loop: [1, 1.76]
repeat: 5
lag: {head: 0.05}
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, nod: 0, hip_turn: 0, brows: 0, feet: {at: [0, 0], pitch: 0},
     hands: {at: [0.08, -0.97, 0.1], roll: 0, wrist: 0}}
  - {time: 0.26, hip: [-0.16, 0.78], lean: 36, curl: 16, nod: 0, feet: {pitch: 0},
     left_hand: [0.76, -0.52, 0.2], right_hand: [0.64, -0.66, 0.2]}
  - {time: 0.54, hip: [-0.17, 0.42], lean: 68, curl: 30, nod: -24, feet: {at: [0, 0], pitch: -20},
     hands: {at: [0.42, 0, 0.26], from: ground, roll: -90, wrist: -80}}
  - {time: 0.72, hip: [-0.18, 0.56], lean: 79, right_foot: {ankle: [-0.6, 0.2], pitch: -60}}
  - {time: 0.88, hip: [-0.2, 0.52], left_foot: {at: [0, 0], pitch: -32}, right_foot: {ankle: [-1.02, 0.06], pitch: -66}}
  # The legs change places in the air, so the hips bounce and the shoulders stay over the hands.
  - {time: 1, hip: [-0.19, 0.5], lean: 74, curl: 20, nod: -18, hip_turn: -8, brows: -0.6,
     left_foot: {ankle: [-0.24, 0.17], pitch: -62}, right_foot: {ankle: [-1.02, 0.06], pitch: -66}}
  - {time: 1.17, hip: [-0.19, 0.58], lean: 81, curl: 10, nod: -22, left_foot: {ankle: [-0.7, 0.24], pitch: -75},
     right_foot: {ankle: [-0.76, 0.2], pitch: -80}}
  - {time: 1.35, left_foot: {ankle: [-1.02, 0.06], pitch: -66}}
  - {time: 1.38, like: 1, hip_turn: 8, right_foot: {ankle: [-0.24, 0.17], pitch: -62},
     left_foot: {ankle: [-1.02, 0.06], pitch: -66}}
  - {time: 1.55, like: 1.17, right_foot: {ankle: [-0.7, 0.24], pitch: -75},
     left_foot: {ankle: [-0.76, 0.2], pitch: -80}}
  - {time: 1.73, right_foot: {ankle: [-1.02, 0.06], pitch: -66}}
  - {time: 1.76, like: 1}
  - {time: 1.94, like: 0.88, hip_turn: 0}
  - {time: 2.12, like: 0.72}
  - {time: 2.32, like: 0.54}
  - {time: 2.62, hip: [-0.16, 0.8], lean: 38, curl: 22, nod: -10, feet: {pitch: 0}, hands: {roll: -20, wrist: 0},
     left_hand: [0.55, -0.76, 0.12], right_hand: [0.42, -0.84, 0.12]}
  - {time: 2.88, hip: [0, 0.995], lean: -2, curl: -6, nod: -5}
  - {time: 3.05, like: 0}
