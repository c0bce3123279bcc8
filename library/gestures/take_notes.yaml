# Writes on a pad in the other hand, and glances up.
version: 2
loop: [0.55, 2.25]
lag: {head: 0.04, hands: 0.02}
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, bend: 0, nod: 0, head_turn: 0, head_tilt: 0, shoulders: [0, 0], brows: 0,
     hands: {at: [0.08, -0.97, 0.1], roll: 0, wrist: 0, elbow: 0}, left_hand: {open: 0}}
  # The pad comes up first, and the pen is lifted over it.
  - {time: 0.3, lean: -2, curl: -3, nod: 5, left_hand: {at: [0.56, -0.4, 0], roll: 60, shape: flat},
     right_hand: {at: [0.42, -0.3, 0.2], shape: grip}}
  - {time: 0.55, hip: [0, 0.995, -0.03], lean: 1, curl: 15, bend: 5, nod: 21, head_turn: 10, head_tilt: 6,
     right_shoulder: [11, 7], left_shoulder: [4, 0], brows: -0.35,
     left_hand: {at: [0.6, -0.44, -0.06], roll: 70, wrist: -10, open: 28},
     right_hand: {at: [-0.1, 0.16, 0], from: other_hand, roll: -30, wrist: 20, elbow: 35}}
  - {time: 0.66, right_hand: {at: [-0.01, 0.19, 0.02], from: other_hand, wrist: 5}}
  - {time: 0.76, right_hand: {at: [-0.11, 0.15, 0.05], from: other_hand, wrist: 28}}
  - {time: 0.89, right_hand: {at: [0, 0.2, 0.07], from: other_hand, wrist: 3}}
  - {time: 0.99, right_hand: {at: [-0.1, 0.15, 0.1], from: other_hand, wrist: 28}}
  - {time: 1.1, right_hand: {at: [-0.02, 0.18, 0.12], from: other_hand, wrist: 8}}
  - {time: 1.24, curl: 17, nod: 23, head_turn: 4, head_tilt: 7, brows: -0.35,
     right_hand: {at: [-0.1, 0.15, 0.15], from: other_hand, wrist: 26}}
  # The pen waits while the eyes go to the speaker.
  - {time: 1.5, lean: -2, curl: 6, nod: -4, head_turn: 0, head_tilt: 1, brows: 0.7,
     left_hand: [0.58, -0.49, -0.06], right_hand: {at: [-0.14, 0.3, 0.16], from: other_hand, wrist: 0}}
  - {time: 1.7, nod: 5}
  - {time: 1.9, curl: 7, nod: -2, brows: 0.5, right_hand: {at: [-0.13, 0.28, 0.1], from: other_hand}}
  - {time: 2.25, like: 0.55}
  - {time: 2.5, curl: 0, nod: 0, right_hand: {at: [0.32, -0.74, 0.12], shape: relaxed},
     left_hand: {at: [0.46, -0.64, 0.04], shape: relaxed}}
  - {time: 2.78, like: 0}
