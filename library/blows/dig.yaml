# Dips, and jabs the front hand into the belly.
version: 2
action: punch
aims_at: belly
push: [0.9, 0.25]
moment: 0.18
link: 0.3
chain: 0.19
lunge: {to: 0.18, usual: 0.12, most: 0.65}
keys:
  - {time: 0}
  - {time: 0.04, hip: [0.02, 0.76], twist: -16, left_hand: [0.6, -0.06, 0.2]}
  - {time: 0.17, ease: stop, hip: [0.14, 0.65], lean: 26, curl: 10, twist: -52, hip_turn: -32, head_turn: 48, nod: -18,
     left_hand: {at: [0.6, 0.06, 0.78], from: target, roll: -40}, right_hand: [0.36, 0, -0.1], right_foot: {pitch: -40}}
  - {time: 0.23, like: 0.17, lean: 27}
  - {time: 0.46, like: 0}
