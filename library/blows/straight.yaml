# A quick straight punch with the back hand, which follows a jab without winding up.
version: 2
action: punch
push: [0.85, 0.3]
moment: 0.17
link: 0.28
chain: 0.18
lunge: {to: 0.17, usual: 0.12, most: 0.65}
keys:
  - {time: 0}
  - {time: 0.04, hip: [0.03, 0.775], twist: -14, right_hand: [0.48, -0.1, 0.12]}
  - {time: 0.16, ease: stop, hip: [0.16, 0.77], lean: 22, curl: 4, twist: 36, hip_turn: 12, head_turn: -33, nod: -12,
     right_hand: {at: [0.68, 0.38, 0.62], from: target, roll: -85}, left_hand: [0.3, -0.25, 0.2],
     right_foot: {pitch: -46, turn: 10}}
  - {time: 0.22, like: 0.16, lean: 23}
  - {time: 0.44, like: 0}
