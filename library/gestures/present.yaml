# Sweeps a hand out to show something.
version: 2
loop: [0.75, 1.6]
lag: {head: 0.08, arms: 0.04, hands: 0.08}
spares: left
keys:
  - {time: 0, hip: [0, 1], hip_tilt: 0, lean: 0, tilt: 0, curl: 0, bend: 0, twist: 0, nod: 0, head_turn: 0,
     head_tilt: 0, shoulders: [0, 0], brows: 0, smile: 0, hands: {at: [0.08, -0.97, 0.1], roll: 0, wrist: 0, open: 0}}
  # The hand is gathered across the chest, and unfurls from the elbow.
  - {time: 0.28, hip: [-0.01, 0.985, 0.02], lean: 5, curl: 10, bend: -3, twist: 14, nod: 7, head_turn: 0,
     right_shoulder: [10, 3], right_hand: {at: [0.42, -0.32, -0.16], roll: 30, wrist: 30, open: 0, shape: flat},
     left_hand: {at: [0.14, -0.9, 0.1], shape: flat}}
  - {time: 0.75, ease: overshoot, hip: [0.04, 1, -0.04], hip_tilt: 4, lean: -7, tilt: 6, curl: -12, bend: 8, twist: -8,
     nod: 2, head_turn: -6, head_tilt: 5, right_shoulder: [2, 8], left_shoulder: [4, -2], brows: 0.7, smile: 0.8,
     right_hand: {at: [0.92, -0.08, 0.1], roll: 60, wrist: -18, open: 60},
     left_hand: {at: [0.55, -0.66, -0.04], roll: 60, wrist: -15, open: -35}}
  - {time: 1.2, lean: -8, head_turn: 6, head_tilt: 8, right_hand: [0.93, -0.03, 0.12]}
  - {time: 1.6, like: 0.75}
  - {time: 1.85, curl: 3, right_hand: {at: [0.55, -0.64, 0.14], roll: 30, shape: relaxed},
     left_hand: {at: [0.2, -0.92, 0.08], shape: relaxed}}
  - {time: 2.1, like: 0}
