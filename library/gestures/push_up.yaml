# Gets down and does push-ups.
version: 2
seen_from: side
loop: [1.4, 2.7]
repeat: 3
lag: {head: 0.06}
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, nod: 0, brows: 0, mouth: 0, left_foot: {at: [0.02, 0], pitch: 0},
     right_foot: {at: [-0.02, 0], pitch: 0}, hands: {at: [0.08, -0.97, 0.1], roll: 0, wrist: 0, elbow: 0}}
  - {time: 0.28, hip: [-0.16, 0.78], lean: 36, curl: 16, nod: 0, feet: {pitch: 0},
     left_hand: [0.66, -0.64, 0.2], right_hand: [0.76, -0.52, 0.2]}
  - {time: 0.56, hip: [-0.17, 0.42], lean: 68, curl: 30, nod: -24, left_foot: {at: [0.02, 0], pitch: -14},
     right_foot: {at: [-0.02, 0], pitch: -22}, hands: {at: [0.38, 0, 0.28], from: ground, roll: -90, wrist: -80}}
  - {time: 0.75, hip: [-0.18, 0.55], lean: 79, right_foot: {ankle: [-0.6, 0.2], pitch: -60}}
  - {time: 0.94, hip: [-0.21, 0.52], lean: 77, curl: 16, left_foot: {at: [0.02, 0], pitch: -32},
     right_foot: {ankle: [-1.09, 0.06], pitch: -72}}
  - {time: 1.11, hip: [-0.22, 0.53], lean: 78, left_foot: {ankle: [-0.62, 0.2], pitch: -62}}
  - {time: 1.29, left_foot: {ankle: [-1.09, 0.06], pitch: -72}}
  # The body is one plank that turns about the toes: slowly down, and hard up.
  - {time: 1.4, ease: stop, hip: [-0.167, 0.425], lean: 68.5, curl: 3, nod: -10, brows: -0.3, mouth: 0,
     hands: {elbow: 15}}
  - {time: 2.05, ease: stop, hip: [-0.102, 0.16], lean: 84, curl: -3, nod: -20, brows: -0.8, mouth: 0}
  - {time: 2.13, hip: [-0.102, 0.16], lean: 83, curl: -7}
  - {time: 2.56, ease: stop, hip: [-0.167, 0.425], lean: 68.5, curl: 0, nod: -14, mouth: 0.4}
  - {time: 2.7, like: 1.4, ease: stop, left_foot: {ankle: [-1.09, 0.06], pitch: -72}}
  - {time: 2.9, like: 1.11}
  - {time: 3.09, like: 0.94}
  - {time: 3.27, like: 0.75}
  - {time: 3.46, like: 0.56}
  - {time: 3.76, hip: [-0.16, 0.8], lean: 38, curl: 22, nod: -10, feet: {pitch: 0}, hands: {roll: -20, wrist: 0},
     left_hand: [0.45, -0.82, 0.12], right_hand: [0.55, -0.76, 0.12]}
  - {time: 4.02, hip: [0, 0.995], lean: -2, curl: -6, nod: -4}
  - {time: 4.2, like: 0}
