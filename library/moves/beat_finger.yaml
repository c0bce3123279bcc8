# A speaker raises a finger, and makes its point with it.
version: 2
moment: 0.55
lag: {hands: 0.05}
keys:
  - {time: 0, nod: 0, lean: 0, twist: 0, right_hand: {at: [0.48, -0.42, 0.08], roll: 0, wag: 0, open: 40, shape: relaxed}}
  - {time: 0.18, right_hand: {shape: point}}
  - {time: 0.38, nod: -6, lean: -2.5, twist: -3, right_hand: {at: [0.43, 0.0, 0.12], roll: -15, wag: 18}}
  - {time: 0.55, ease: stop, nod: 8, lean: 4, twist: 6, right_hand: {at: [0.65, -0.26, 0.12], wag: 0}}
  - {time: 0.73, nod: 2, lean: 3, right_hand: {at: [0.61, -0.19, 0.12], wag: 10}}
  - {time: 1.6, nod: 0, lean: 1, twist: 2, right_hand: {at: [0.55, -0.38, 0.1], roll: 0, wag: 6}}
