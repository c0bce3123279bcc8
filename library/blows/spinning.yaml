# Spins right round, and lashes out backwards with the heel on the way.
version: 2
action: kick
aims_at: chest
push: [3.9, 1.6]
moment: 0.44
link: 0.88
chain: 0.8
lunge: {from: 0.02, to: 0.26, most: 0.6}
keys:
  - {time: 0}
  - {time: 0.08, ease: stop, hip: [0.08, 0.74], yaw: 0, twist: 5, head_turn: -5, left_foot: {turn: -8},
     right_foot: {at: [-0.46, 0, 0.12], pitch: -35}}
  - {time: 0.2, hip: [0.28, 0.86], yaw: -80, lean: 14, twist: -35, head_turn: -30, hands: [0.4, -0.15, 0.1],
     left_foot: {pitch: -15, turn: 10}, right_foot: {at: [0.05, 0.1, 0.42], pitch: -35, turn: 10}}
  - {time: 0.31, hip: [0.38, 0.93], yaw: -165, lean: 30, twist: -25, head_turn: -60, hip_turn: -15, left_foot: {turn: 0},
     right_foot: {at: [0.86, 0.42, 0.05], pitch: -55, turn: 0}}
  - {time: 0.43, ease: stop, hip: [0.52, 0.97], yaw: -180, lean: 58, curl: -14, twist: -40, hip_turn: -25, head_turn: -70,
     nod: -25, mouth: 0.7, right_foot: {at: [1.43, 1.2], from: target, pitch: -88}, left_foot: {turn: 0},
     left_hand: [0.45, -0.1, 0.1], right_hand: [-0.3, -0.8, 0.4]}
  - {time: 0.49, like: 0.43, yaw: -186, lean: 60}
  - {time: 0.69, like: 0.31, hip: [0.36, 0.92], yaw: -215, lean: 16, curl: 14, nod: 0, head_turn: -55,
     right_foot: {at: [0.7, 0.2, -0.15]}, hands: [0.4, -0.15, 0.1]}
  - {time: 0.91, like: 0, hip: [0.02, 0.75], yaw: -360}
  - {time: 1, like: 0, yaw: -360}
