# Rocks back, and flicks the front foot into the belly: the quickest kick.
version: 2
action: kick
aims_at: belly
push: [2.8, 1.3]
moment: 0.3
link: 0.57
chain: 0.49
lunge: {to: 0.22, usual: 0.15, most: 0.7}
lag: {head: 0.03}
keys:
  - {time: 0}
  - {time: 0.03, hip: [0, 0.78], left_foot: {at: [0.42, 0, 0.1], pitch: -10}}
  - {time: 0.17, hip: [-0.2, 0.9], lean: -6, curl: 24, twist: -30, head_turn: 28, right_foot: {pitch: 0},
     left_foot: {at: [0.3, 0.44], pitch: 0, turn: 0}, left_hand: [0.55, 0, 0.2]}
  - {time: 0.29, ease: stop, hip: [-0.16, 0.92], lean: -36, curl: 18, twist: -40, hip_turn: -45, head_turn: 38, nod: 28,
     mouth: 0.4, left_foot: {at: [0.8, 1.0], from: target, pitch: 65}, left_hand: [-0.1, -0.8, 0.35],
     right_hand: [0.45, -0.05, 0]}
  - {time: 0.33, like: 0.29, ease: stop, lean: -37}
  - {time: 0.46, like: 0.17, left_foot: {at: [0.38, 0.32], pitch: -10}}
  - {time: 0.61, like: 0}
