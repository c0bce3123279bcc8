# A speaker brings the edge of a hand down on the word.
version: 2
moment: 0.55
lag: {hands: 0.05}
keys:
  - {time: 0, nod: 0, lean: 0, twist: 0, right_hand: {at: [0.48, -0.46, 0.06], roll: 5, wag: 0, open: 32, shape: relaxed}}
  - {time: 0.2, right_hand: {shape: flat}}
  - {time: 0.38, nod: -5, lean: -2, twist: -3, right_hand: {at: [0.47, -0.12, 0.08], wag: 12}}
  - {time: 0.55, ease: stop, nod: 8, lean: 3, twist: 4, right_hand: {at: [0.63, -0.5, 0.06], wag: -14}}
  - {time: 0.73, nod: 1, lean: 2, right_hand: {at: [0.6, -0.43, 0.06], wag: -4}}
  - {time: 1.6, nod: 0, lean: 0.5, twist: 1, right_hand: {at: [0.52, -0.54, 0.08], roll: 20, wag: 0}}
