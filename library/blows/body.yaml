# Drops low, and digs the back hand into the belly.
version: 2
action: punch
aims_at: belly
push: [1.0, 0.3]
moment: 0.24
link: 0.38
chain: 0.26
lunge: {from: 0.04, to: 0.23, usual: 0.15}
keys:
  - {time: 0}
  - {time: 0.11, ease: stop, hip: [-0.06, 0.68], lean: 14, twist: -50, hip_turn: -30, head_turn: 46,
     left_hand: [0.55, 0.15, 0.45], right_hand: {at: [-0.05, -0.5, 0.22], roll: 60}}
  - {time: 0.23, ease: stop, hip: [0.18, 0.58], lean: 26, curl: 10, twist: 48, hip_turn: 22, head_turn: -44, nod: -18,
     mouth: 0.4, right_hand: {at: [0.64, 0.19, 0.73], from: target, roll: 0}, left_hand: [0.1, -0.35, 0.15],
     right_foot: {pitch: -60, turn: 4}}
  - {time: 0.3, like: 0.23, lean: 28}
  - {time: 0.56, like: 0}
