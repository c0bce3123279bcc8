# A speaker opens both palms on a question, and leaves it hanging.
version: 2
moment: 0.55
lag: {hands: 0.05}
keys:
  - {time: 0, nod: 0, lean: 0, head_tilt: 0, shoulders: [0, 0], hands: {at: [0.44, -0.54, 0.06], roll: 20, wrist: 5, open: 30, shape: relaxed}}
  - {time: 0.35, nod: -3, lean: -1, head_tilt: 0, shoulders: [0, 2], hands: {roll: 25, wrist: 15},
     right_hand: {at: [0.46, -0.32, 0.04]}, left_hand: {at: [0.42, -0.4, 0.04]}}
  - {time: 0.45, hands: {shape: flat}}
  - {time: 0.55, ease: stop, nod: 4, lean: 2.5, head_tilt: 8, shoulders: [2, 10], hands: {roll: 85, wrist: -18},
     right_hand: {at: [0.56, -0.52, 0.28]}, left_hand: {at: [0.46, -0.58, 0.28]}}
  - {time: 0.9, nod: -3, head_tilt: 10, shoulders: [2, 12], right_hand: {at: [0.55, -0.46, 0.3]}, left_hand: {at: [0.45, -0.52, 0.3]}}
  - {time: 1.6, nod: -2, lean: 1.5, head_tilt: 7, shoulders: [0, 5], hands: {roll: 70, wrist: -5},
     right_hand: {at: [0.52, -0.53, 0.24]}, left_hand: {at: [0.42, -0.62, 0.24]}}
