# Drops to its heel, and scythes the back leg through the ankles.
version: 2
action: kick
aims_at: legs
push: [1.3, 1.6]
moment: 0.36
link: 0.74
chain: 0.66
lunge: {from: 0.02, to: 0.24, most: 0.6}
lag: {head: 0.03}
keys:
  - {time: 0}
  - {time: 0.07, hip: [0.08, 0.82], twist: -40, head_turn: 38, right_foot: {at: [-0.46, 0, 0.12], pitch: -30}}
  - {time: 0.23, hip: [0.3, 0.44, 0.04], lean: 14, twist: 0, hip_turn: 0, head_turn: 0, left_foot: {pitch: -25},
     right_foot: {at: [0.45, 0.04, 0.66], pitch: 0, turn: 35}, left_hand: [0.3, -0.7, 0.45], right_hand: [0.5, 0, 0.3]}
  - {time: 0.35, hip: [0.42, 0.32, 0.04], lean: -28, curl: 26, twist: 30, hip_turn: 35, head_turn: -28, nod: 26,
     mouth: 0.5, left_foot: {pitch: -40, turn: 20}, right_foot: {at: [1.37, 0.12], from: target, pitch: 45, turn: 0},
     left_hand: [-0.35, -0.85, 0.3], right_hand: [0.3, 0.2, 0.7]}
  - {time: 0.42, like: 0.35, ease: stop, lean: -31}
  - {time: 0.58, like: 0.23, hip: [0.26, 0.54, 0.04], lean: 24, right_foot: {at: [0.3, 0.1, 0.5], turn: 30}}
  - {time: 0.78, like: 0}
