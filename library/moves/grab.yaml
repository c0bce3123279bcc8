# Takes hold of what is at the aim, or lets go of it there.
version: 2
moment: 0.7
spares: left
lag: {hands: 0.04}
keys:
  - {time: 0, lean: 0, curl: 0, twist: 0, hip_turn: 0, nod: 0, right_shoulder: [0, 0],
     right_hand: {at: [0.2, -0.88, 0.1], wrist: 0}, left_hand: [0.08, -0.97, 0.1]}
  # The eyes get there first, and the hand comes up open.
  - {time: 0.24, lean: -1.5, twist: -5, nod: 10, right_hand: {at: [0.42, -0.58, 0.14], wrist: -20, shape: spread}}
  - {time: 0.6, ease: stop, lean: 5, curl: 8, twist: 14, hip_turn: 5, nod: 7, right_shoulder: [10, 2],
     right_hand: {at: [0.8, -0.4], from: target, wrist: -8}, left_hand: [-0.16, -0.9, 0.18]}
  - {time: 0.68, right_hand: {shape: grip}}
  - {time: 0.78, ease: stop, right_hand: {at: [0.8, -0.4], from: target, wrist: 0}}
  # The body comes back first, and draws the hand after it.
  - {time: 1.08, lean: -2, curl: -1, twist: -3, hip_turn: -1, nod: 4, left_hand: [0.12, -0.94, 0.1]}
  - {time: 1.3, like: 0, right_hand: [0.48, -0.58, 0.06]}
