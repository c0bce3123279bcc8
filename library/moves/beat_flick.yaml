# A speaker's small beat, mostly from the wrist.
version: 2
moment: 0.55
lag: {hands: 0.05}
keys:
  - {time: 0, nod: 0, lean: 0, head_turn: 0, right_hand: {at: [0.48, -0.54, 0.1], roll: 30, wrist: 5, open: 28, shape: relaxed}}
  - {time: 0.39, nod: -3, lean: -0.5, head_turn: 2, right_hand: {at: [0.5, -0.38, 0.1], roll: 25, wrist: 22}}
  - {time: 0.55, ease: stop, nod: 5, lean: 1.2, head_turn: -3, right_hand: {at: [0.56, -0.55, 0.15], roll: 50, wrist: -12}}
  - {time: 0.74, nod: 0, lean: 0.8, right_hand: {at: [0.54, -0.5, 0.14], roll: 45, wrist: 0}}
  - {time: 1.6, lean: 0.3, head_turn: 0, right_hand: {at: [0.49, -0.57, 0.12], roll: 35, wrist: 8}}
