# Types at a keyboard.
version: 2
loop: [0.45, 1.29]
repeat: 2
lag: {head: 0.06, hands: 0.02}
keys:
  - {time: 0, lean: 0, curl: 0, twist: 0, nod: 0, head_turn: 0, shoulders: [0, 0], brows: 0,
     hands: {at: [0.08, -0.97, 0.1], roll: 0, wrist: 0, elbow: 0}}
  # The hands are poised like a pianist's, and pounce.
  - {time: 0.27, lean: -2, curl: -5, nod: 2, shoulders: [0, 10], hands: {roll: -50, wrist: -15, shape: spread},
     right_hand: [0.58, 0, 0.12], left_hand: [0.58, -0.12, 0.12]}
  - {time: 0.45, lean: 7, curl: 15, twist: 2, nod: 0, head_turn: 5, right_shoulder: [9, 3], left_shoulder: [9, 7],
     brows: -0.35, hands: {roll: -55, elbow: 25},
     right_hand: {at: [0.72, -0.12, 0.12], wrist: 25}, left_hand: {at: [0.78, 0.02, 0.14], wrist: -12}}
  # The strokes are uneven, and wander over the keys.
  - {time: 0.56, right_hand: {at: [0.72, -0.01, 0.14], wrist: -12}, left_hand: {at: [0.81, -0.1, 0.12], wrist: 25}}
  - {time: 0.66, right_hand: {at: [0.78, -0.11, 0.08], wrist: 22}, left_hand: {at: [0.78, -0.01, 0.16], wrist: -8}}
  - {time: 0.8, lean: 8, curl: 18, twist: -2, nod: 4, right_shoulder: [9, 8], left_shoulder: [10, 3],
     right_hand: {at: [0.72, 0.03, 0.14], wrist: -15}, left_hand: {at: [0.82, -0.08, 0.2], wrist: 25}}
  - {time: 0.92, right_hand: {at: [0.7, -0.11, 0.2], wrist: 28}, left_hand: {at: [0.79, 0.01, 0.15], wrist: -10}}
  - {time: 1.02, head_turn: -6, right_hand: {at: [0.72, -0.03, 0.16], wrist: -5},
     left_hand: {at: [0.78, -0.1, 0.08], wrist: 22}}
  - {time: 1.16, nod: -2, right_hand: {at: [0.7, 0.05, 0.12], wrist: -18},
     left_hand: {at: [0.79, -0.07, 0.12], wrist: 12}}
  - {time: 1.29, like: 0.45}
  - {time: 1.5, lean: 0, curl: -2, hands: {wrist: 5, shape: relaxed}, right_hand: [0.42, -0.6, 0.1],
     left_hand: [0.5, -0.52, 0.1]}
  - {time: 1.75, like: 0}
