# A speaker brings both hands down and apart on the word.
version: 2
moment: 0.55
lag: {hands: 0.05}
keys:
  - {time: 0, nod: 0, lean: 0, curl: 0, shoulders: [0, 0], hands: {at: [0.46, -0.5, 0.06], roll: 15, wrist: 5, open: 25, shape: relaxed}}
  - {time: 0.37, nod: -6, lean: -2.5, curl: -6, shoulders: [0, 7], hands: {roll: 10, wrist: 15},
     right_hand: {at: [0.46, -0.18, 0.04]}, left_hand: {at: [0.42, -0.28, 0.04]}}
  - {time: 0.45, hands: {shape: spread}}
  - {time: 0.55, ease: stop, nod: 8, lean: 4, curl: 5, shoulders: [3, 0], hands: {roll: 55, wrist: -15},
     right_hand: {at: [0.64, -0.48, 0.22]}, left_hand: {at: [0.52, -0.58, 0.2]}}
  - {time: 0.76, nod: 1, lean: 2.5, hands: {wrist: -4}, right_hand: {at: [0.61, -0.42, 0.22]}, left_hand: {at: [0.51, -0.52, 0.2]}}
  - {time: 1.6, nod: 0, lean: 0.5, curl: 0, shoulders: [0, 0], hands: {roll: 40, wrist: 8},
     right_hand: {at: [0.52, -0.54, 0.14]}, left_hand: {at: [0.4, -0.68, 0.14]}}
