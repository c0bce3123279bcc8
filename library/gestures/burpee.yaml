# Does burpees: down to the floor, and up into a jump.
version: 2
seen_from: side
loop: [0.3, 2.86]
repeat: 2
lag: {head: 0.05, hands: 0.03}
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, nod: 0, shoulders: [0, 0], mouth: 0, feet: {at: [0, 0, 0.13], pitch: 0},
     hands: {at: [0.08, -0.97, 0.1], roll: 0, wrist: 0}}
  - {time: 0.3, hip: [-0.16, 0.74], lean: 34, curl: 16, nod: -6, shoulders: [4, 0], mouth: 0,
     feet: {at: [0, 0, 0.13], pitch: 0}, hands: {at: [0.72, -0.56, 0.2], roll: -50, wrist: 0}}
  - {time: 0.54, hip: [-0.16, 0.4], lean: 68, curl: 32, nod: -24, feet: {at: [0, 0, 0.13], pitch: -18},
     hands: {at: [0.42, 0, 0.27], from: ground, roll: -90, wrist: -80}}
  # The hands take the weight while both feet shoot back.
  - {time: 0.62, hip: [-0.15, 0.55], feet: {at: [0, 0, 0.13], pitch: -36}}
  - {time: 0.79, hip: [-0.18, 0.72], lean: 94, curl: 18, nod: -30, left_foot: {ankle: [-0.62, 0.3], pitch: -75},
     right_foot: {ankle: [-0.66, 0.33], pitch: -80}}
  - {time: 1.02, hip: [-0.17, 0.44], lean: 70, curl: 0, nod: -12, feet: {ankle: [-1.07, 0.06], pitch: -72}}
  - {time: 1.27, hip: [-0.11, 0.16], lean: 84, curl: -6, nod: -22, mouth: 0}
  - {time: 1.51, hip: [-0.2, 0.43], lean: 68, curl: -6, nod: -12, feet: {ankle: [-1.07, 0.06], pitch: -72}}
  - {time: 1.71, like: 0.79, hip: [-0.2, 0.7]}
  - {time: 1.87, hip: [-0.17, 0.52], feet: {at: [0, 0, 0.13], pitch: -26}}
  - {time: 1.97, like: 0.54, feet: {pitch: -4}}
  # The arms swing up first, and pull the body off its toes into one long arch.
  - {time: 2.12, hip: [-0.15, 0.6], lean: 36, curl: 8, nod: -24, shoulders: [4, 0], feet: {pitch: 0},
     hands: {at: [0.88, -0.2, 0.22], roll: -60, wrist: 0}}
  - {time: 2.27, hip: [0, 1.06], feet: {at: [0, 0, 0.13], pitch: -36}}
  - {time: 2.47, hip: [0.03, 1.36], lean: -5, curl: -18, nod: -14, shoulders: [0, 22], mouth: 0.5,
     left_foot: {at: [-0.1, 0.3], pitch: -55}, right_foot: {at: [-0.17, 0.33], pitch: -60},
     left_hand: {at: [0.3, 0.88, 0.34], roll: -70}, right_hand: {at: [0.1, 0.92, 0.36], roll: -70}}
  - {time: 2.67, hip: [-0.02, 1.03], lean: 5, curl: -2, feet: {at: [0, 0, 0.13], pitch: -28}}
  - {time: 2.75, feet: {pitch: 0}}
  - {time: 2.86, like: 0.3}
  - {time: 2.97, hip: [-0.17, 0.7], lean: 37}
  - {time: 3.28, hip: [0, 0.995], lean: -1, curl: -5, nod: -4, hands: [0, -0.96, 0.14]}
  - {time: 3.45, like: 0}
