# Flicks someone away with the back of the hand.
version: 2
loop: [0.42, 0.86]
repeat: 2
lag: {head: 0.06, hands: 0.06}
spares: left
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, twist: 0, nod: 0, head_turn: 0, eyes_shut: 0, brows: 0, smile: 0,
     hands: {at: [0.08, -0.97, 0.1], elbow: 0, roll: 0, wrist: 0, open: 0}}
  # It cannot even be bothered to look.
  - {time: 0.42, ease: stop, hip: [0.01, 1, 0.03], lean: -5, curl: -8, twist: 4, nod: -10, head_turn: 24,
     eyes_shut: 0.6, brows: 0.4, smile: -0.5,
     right_hand: {at: [0.42, -0.42, 0], roll: -85, wrist: 65, elbow: 30, open: 50, shape: flat},
     left_hand: {at: [0, 0.2, 0.2], from: hip, elbow: [-0.55, 0, 1], wrist: 35, shape: fist}}
  - {time: 0.6, ease: stop, lean: -2, twist: 13, nod: -14, head_turn: 20,
     right_hand: {at: [0.76, -0.26, 0.14], wrist: -25, shape: spread}}
  - {time: 0.86, like: 0.42}
  - {time: 1.04, like: 0.6, right_hand: {at: [0.84, -0.16, 0.2]}}
  - {time: 1.2, right_hand: [0.8, -0.26, 0.2],
     left_hand: {at: [0, 0.2, 0.2], from: hip, elbow: [-0.55, 0, 1], wrist: 35}}
  - {time: 1.65, like: 0, hands: {shape: relaxed}}
