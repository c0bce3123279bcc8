# Turns the hips over, and whips the back leg round at the head.
version: 2
action: kick
push: [3.1, 1.5]
moment: 0.37
link: 0.75
chain: 0.62
lunge: {from: 0.04, to: 0.27, most: 0.6}
lag: {head: 0.03}
keys:
  - {time: 0}
  - {time: 0.09, hip: [0.12, 0.74], lean: 20, twist: -42, head_turn: 40, left_foot: {turn: 0},
     right_foot: {at: [-0.46, 0, 0.12], pitch: -45, turn: 15}, right_hand: [0.5, 0.1, 0]}
  - {time: 0.24, hip: [0.34, 0.95, 0.05], lean: -18, curl: 14, twist: 15, hip_turn: 25, head_turn: -12, nod: 14,
     right_foot: {at: [0.86, 0.66, 0.4], pitch: 0, turn: -15, knee: -20}, left_hand: [0.5, 0.1, 0.1],
     right_hand: [0.4, -0.4, 0.3]}
  - {time: 0.36, ease: stop, hip: [0.46, 1, 0.05], lean: -52, curl: 20, twist: 30, hip_turn: 55, head_turn: -28, nod: 36,
     mouth: 0.6, left_foot: {turn: 60}, right_foot: {at: [1.27, 1.5], from: target, pitch: 50, turn: -15, knee: -25},
     left_hand: [0.42, 0, -0.1], right_hand: [-0.35, -0.85, 0.3]}
  - {time: 0.42, like: 0.36, ease: stop, lean: -55}
  - {time: 0.58, like: 0.24, hip: [0.28, 0.93, 0.05], right_foot: {at: [0.7, 0.46, 0.3]}}
  - {time: 0.77, like: 0, hip: [0.02, 0.76]}
  - {time: 0.86, like: 0}
