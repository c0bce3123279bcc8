# A straight punch with the back hand, driven from the back foot.
version: 2
action: punch
push: [0.9, 0.36]
moment: 0.25
link: 0.38
chain: 0.27
lunge: {from: 0.05, to: 0.24, usual: 0.12}
keys:
  - {time: 0}
  - {time: 0.11, ease: stop, hip: [-0.08, 0.76], lean: 2, curl: 18, twist: -48, hip_turn: -30, head_turn: 44,
     left_hand: [0.62, 0.1, 0.55], right_hand: {at: [0.1, -0.3, 0.22], roll: 20}, right_foot: {pitch: -8, turn: 25}}
  - {time: 0.24, ease: stop, hip: [0.18, 0.75], lean: 26, curl: 2, twist: 50, hip_turn: 24, head_turn: -46, nod: -14,
     mouth: 0.4, right_hand: {at: [0.57, 0.44, 0.7], from: target, roll: -85}, left_hand: [0.1, -0.42, 0.12],
     right_foot: {pitch: -55, turn: 4}}
  - {time: 0.31, like: 0.24, lean: 29}
  - {time: 0.56, like: 0}
