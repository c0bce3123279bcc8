# Brings the back knee up, and stamps the sole into the belly.
version: 2
action: kick
aims_at: belly
push: [3.4, 1.7]
moment: 0.33
link: 0.64
chain: 0.54
lunge: {from: 0.03, to: 0.25, most: 0.6}
lag: {head: 0.03}
keys:
  - {time: 0}
  - {time: 0.07, hip: [0.12, 0.78], lean: 17, right_foot: {at: [-0.46, 0, 0.12], pitch: -45, turn: 15}}
  - {time: 0.21, hip: [0.34, 0.93, 0.05], lean: 0, curl: 26, twist: -10, hip_turn: 5, head_turn: 10,
     right_foot: {at: [0.68, 0.46], pitch: 5, turn: 0}, left_hand: [0.55, 0.05, 0.1], right_hand: [0.3, -0.4, 0.15]}
  - {time: 0.32, ease: stop, hip: [0.5, 0.95, 0.05], lean: -28, curl: 16, twist: -28, hip_turn: 22, head_turn: 25, nod: 24,
     mouth: 0.5, right_foot: {at: [1.46, 1.0], from: target, pitch: 70}, left_hand: [0.5, -0.1, 0],
     right_hand: [-0.5, -0.72, 0.24]}
  - {time: 0.38, like: 0.32, ease: stop, lean: -30}
  - {time: 0.5, like: 0.21, hip: [0.28, 0.92, 0.05], right_foot: {at: [0.52, 0.36], pitch: -10}}
  - {time: 0.66, like: 0, hip: [0.02, 0.76]}
  - {time: 0.76, like: 0}
