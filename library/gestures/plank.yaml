# Holds a plank, until told to stand or walk.
version: 2
posture: true
seen_from: side
loop: [1.55, 3.55]
lag: {head: 0.07}
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, nod: 0, brows: 0, left_foot: {at: [0.02, 0], pitch: 0},
     right_foot: {at: [-0.02, 0], pitch: 0}, hands: {at: [0.08, -0.97, 0.1], roll: 0, wrist: 0}}
  - {time: 0.3, hip: [-0.16, 0.78], lean: 36, curl: 18, nod: 4, feet: {pitch: 0},
     left_hand: [0.75, -0.55, 0.15], right_hand: [0.62, -0.68, 0.15]}
  - {time: 0.62, hip: [-0.17, 0.42], lean: 68, curl: 30, nod: -22, left_foot: {at: [0.02, 0], pitch: -14},
     right_foot: {at: [-0.02, 0], pitch: -22}, hands: {at: [0.42, 0, 0.24], from: ground, roll: -90, wrist: -80}}
  # The feet go back one at a time, under raised hips.
  - {time: 0.82, hip: [-0.18, 0.55], lean: 78, right_foot: {ankle: [-0.6, 0.2], pitch: -60}}
  - {time: 1.02, hip: [-0.21, 0.52], lean: 76, curl: 16, left_foot: {at: [0.02, 0], pitch: -32},
     right_foot: {ankle: [-1.09, 0.06], pitch: -68}}
  - {time: 1.2, hip: [-0.22, 0.54], lean: 77, left_foot: {ankle: [-0.62, 0.2], pitch: -62}}
  - {time: 1.39, hip: [-0.17, 0.42], lean: 66, curl: -5, nod: -6, left_foot: {ankle: [-1.09, 0.06], pitch: -68}}
  # One line from the heels to the head. The hips sag, and are pulled back into it.
  - {time: 1.55, hip: [-0.175, 0.445], lean: 68, curl: 2, nod: -8, brows: -0.4}
  - {time: 2.7, hip: [-0.165, 0.42], lean: 66, curl: -4, nod: -3, brows: -0.7}
  - {time: 3.55, like: 1.55}
  - {time: 3.66, hip: [-0.17, 0.43], lean: 67, left_foot: {ankle: [-1.09, 0.06], pitch: -68}}
  - {time: 3.85, like: 1.2}
  - {time: 4.04, like: 1.02}
  - {time: 4.22, like: 0.82}
  - {time: 4.42, like: 0.62, brows: 0}
  - {time: 4.72, hip: [-0.16, 0.8], lean: 38, curl: 22, nod: -10, feet: {pitch: 0},
     left_hand: {at: [0.55, -0.76, 0.12], roll: -20, wrist: 0},
     right_hand: {at: [0.45, -0.82, 0.12], roll: -20, wrist: 0}}
  - {time: 4.98, hip: [0, 0.995], lean: -1, curl: -4, nod: -2}
  - {time: 5.15, like: 0}
