# Heaves what it holds over its head in both hands, and brings it down.
version: 2
action: swing
push: [3.0, 0.6]
rise: -25
moment: 0.52
link: 0.78
chain: 0.62
lunge: {from: 0.24, to: 0.5, usual: 0.1}
keys:
  - {time: 0, twist: 0, head_turn: 0, hands: {at: [0.6, -0.45, 0.1], shape: grip}}
  - {time: 0.32, ease: stop, hip: [-0.1, 0.88], lean: -18, curl: -16, nod: 14, hands: [0.5, 0.76, 0.3],
     right_foot: {pitch: -6}}
  - {time: 0.51, hip: [0.2, 0.8], lean: 20, curl: 12, hip_turn: 0, nod: -12, mouth: 0.7,
     hands: {at: [0.76, 0.52, 0.1], from: target}, right_foot: {pitch: -50, turn: 8}}
  - {time: 0.55, hands: {at: [0.8, 0.45, 0.1], from: target}}
  - {time: 0.7, ease: stop, hip: [0.18, 0.68], lean: 36, curl: 26, nod: -20, hands: [0.85, -0.1, 0.1]}
  - {time: 1, like: 0}
