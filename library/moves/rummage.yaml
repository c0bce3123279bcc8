# Goes through what is at the aim, a hand at a time.
version: 2
moment: 1.7
lag: {head: 0.06, hands: 0.04}
keys:
  - {time: 0, lean: 0, twist: 0, nod: 0, head_turn: 0, hands: {at: [0.2, -0.86, 0.1], roll: 0, wrist: 0}}
  - {time: 0.2, lean: -2, nod: 14, hands: {at: [0.36, -0.68, 0.14], shape: spread}}
  - {time: 0.7, ease: stop, lean: 0, twist: 0, nod: 6, hands: {at: [0.75, -0.45], from: target, roll: -60, wrist: -20}}
  # One hand is always on the target, since the body stoops only as far as a hand is.
  - {time: 0.93, twist: 10, head_turn: 8, right_hand: {at: [0.75, -0.45], from: target, wrist: 25, shape: grip},
     left_hand: [0.68, -0.2, 0.14]}
  - {time: 1.16, twist: 0, nod: 6, head_turn: 0, right_hand: {at: [0.75, -0.45], from: target, wrist: 10},
     left_hand: {at: [0.75, -0.45], from: target, wrist: 25, shape: grip}}
  # A look round, to see who is watching.
  - {time: 1.43, twist: -8, nod: -18, head_turn: -35, right_hand: {at: [0.66, -0.2, 0.16], wrist: -15, shape: spread},
     left_hand: {at: [0.75, -0.45], from: target, wrist: 10}}
  - {time: 1.7, ease: stop, twist: 0, nod: 6, head_turn: 0,
     hands: {at: [0.75, -0.45], from: target, wrist: 20, shape: grip}}
  - {time: 2.2, lean: -2, nod: 12, hands: {at: [0.45, -0.55, 0.04], roll: 20}}
  - {time: 2.4, like: 0, hands: {at: [0.32, -0.74, 0.08]}}
