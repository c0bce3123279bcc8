# A straight punch with the front hand, and the quickest blow.
version: 2
action: punch
push: [0.85, 0.3]
moment: 0.16
link: 0.26
chain: 0.17
lunge: {to: 0.16, usual: 0.1, most: 0.65}
keys:
  - {time: 0}
  - {time: 0.04, hip: [0.02, 0.785], twist: -16, left_hand: [0.62, 0.02, 0.2]}
  - {time: 0.15, ease: stop, hip: [0.14, 0.8], lean: 17, curl: 4, twist: -55, hip_turn: -34, head_turn: 50, nod: -8,
     left_hand: {at: [0.55, 0.26, 0.79], from: target, roll: -80}, right_hand: [0.36, -0.1, -0.12],
     right_foot: {pitch: -36}}
  - {time: 0.21, like: 0.15, lean: 18}
  - {time: 0.4, like: 0}
