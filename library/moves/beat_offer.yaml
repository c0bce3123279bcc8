# A speaker turns a palm up, and lays the word on it.
version: 2
moment: 0.55
lag: {hands: 0.05}
keys:
  - {time: 0, nod: 0, lean: 0, twist: 0, head_tilt: 0, right_hand: {at: [0.46, -0.5, 0.1], roll: 20, wrist: 5, open: 28, shape: relaxed}}
  - {time: 0.36, nod: -4, lean: -1.5, twist: -2, right_hand: {at: [0.46, -0.27, 0.08], roll: 25, wrist: 15}}
  - {time: 0.45, right_hand: {shape: flat}}
  - {time: 0.55, ease: stop, nod: 6, lean: 2, twist: 4, head_tilt: -3, right_hand: {at: [0.62, -0.52, 0.2], roll: 75, wrist: -15}}
  - {time: 0.76, nod: 0, lean: 1.2, right_hand: {at: [0.6, -0.46, 0.2], roll: 68, wrist: -5}}
  - {time: 1.6, nod: 0, lean: 0.5, twist: 2, head_tilt: -1, right_hand: {at: [0.52, -0.55, 0.15], roll: 50, wrist: 8}}
