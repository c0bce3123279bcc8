# Drops from a run, slides feet first under something from `near` to `far`, and comes up in a squat.
version: 2
seen_from: side
marks: {near: [2.2, 0], far: [2.8, 0], end: [4.35, 0]}
keys:
  - {time: 0, ease: linear, hip: [-0.1, 0.9], lean: 14, curl: 6, nod: -8, shoulders: [0, 0], yaw: 0, tilt: 0, twist: 0,
     head_turn: 0, left_foot: {at: [0, 0], pitch: 0}, right_foot: {ankle: [-0.7, 0.42], pitch: -90},
     feet: {knee: 0, turn: 0}, left_hand: [-0.15, -0.68, 0.15], right_hand: [0.55, -0.35, 0.1],
     hands: {elbow: 0, roll: 0, wrist: 0, wag: 0, shape: relaxed}}
  - {time: 0.11, hip: [0.38, 0.76], lean: 0, curl: 14, nod: 4, left_foot: {at: [0, 0], pitch: -50},
     right_foot: {ankle: [0.4, 0.24], pitch: -35}, left_hand: [-0.3, -0.7, 0.4], right_hand: [0.7, 0.1, 0.3]}
  - {time: 0.24, hip: [0.95, 0.54], lean: -30, left_foot: {ankle: [0.98, 0.06], pitch: -25, knee: 25},
     right_foot: {ankle: [1.62, 0.14], pitch: 20}}
  - {time: 0.38, on: near, hip: [-0.66, 0.08], lean: -56, curl: 20, nod: 26,
     left_foot: {ankle: [-0.16, 0.03], pitch: 5, knee: 55}, right_foot: {ankle: [0.29, 0.08], pitch: 45},
     left_hand: [-0.1, -0.55, 0.7], right_hand: [0.35, 0.55, 0.5]}
  - {time: 0.74, on: far, hip: [0.7, 0.06], lean: -62, curl: 20, nod: 30,
     left_foot: {ankle: [1.15, 0.03], pitch: 5, knee: 55}, right_foot: {ankle: [1.65, 0.06], pitch: 45},
     left_hand: [-0.1, -0.55, 0.7], right_hand: [0.3, 0.6, 0.5]}
  - {time: 0.88, on: end, hip: [-0.44, 0.14], lean: -8, curl: 36, nod: 6, left_foot: [0.1, 0], right_foot: [-0.1, 0],
     feet: {pitch: 4, knee: 15}, hands: [0.7, -0.3, 0.3]}
  - {time: 1.02, on: end, hip: [-0.12, 0.46], lean: 42, curl: 26, nod: -30, shoulders: [6, 0], yaw: 0, tilt: 0,
     twist: 0, head_turn: 0, left_foot: {at: [0.1, 0], pitch: 0}, right_foot: {at: [-0.1, 0], pitch: -28},
     feet: {knee: 10, turn: 0}, left_hand: [0.4, -0.75, 0.25], right_hand: [0.8, -0.2, 0.2],
     hands: {elbow: 0, roll: 0, wrist: 0, wag: 0, shape: relaxed}}
