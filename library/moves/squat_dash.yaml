# Drives out of the squat into a run.
version: 2
seen_from: side
marks: {end: [0.92, 0]}
keys:
  - {time: 0, hip: [-0.12, 0.46], lean: 42, curl: 26, nod: -30, shoulders: [6, 0], yaw: 0, tilt: 0, twist: 0,
     head_turn: 0, left_foot: {at: [0.1, 0], pitch: 0}, right_foot: {at: [-0.1, 0], pitch: -28},
     feet: {knee: 10, turn: 0}, left_hand: [0.4, -0.75, 0.25], right_hand: [0.8, -0.2, 0.2],
     hands: {elbow: 0, roll: 0, wrist: 0, wag: 0, shape: relaxed}}
  - {time: 0.05, right_foot: {at: [-0.1, 0], pitch: -48}}
  - {time: 0.16, hip: [0.3, 0.68], lean: 44, curl: 12, nod: -32, left_foot: {pitch: -14},
     right_foot: {ankle: [0.22, 0.22], pitch: -55}, left_hand: [0.7, -0.25, 0.15], right_hand: [0.1, -0.75, 0.2]}
  - {time: 0.25, hip: [0.58, 0.83], lean: 34, left_foot: {at: [0.1, 0], pitch: -58},
     right_foot: {ankle: [0.78, 0.17], pitch: -18}}
  - {time: 0.31, on: end, right_foot: {at: [0, 0], pitch: -4}}
  - {time: 0.35, on: end, ease: linear, hip: [-0.1, 0.88], lean: 26, curl: 6, nod: -18, shoulders: [0, 0], yaw: 0,
     tilt: 0, twist: 0, head_turn: 0, right_foot: {at: [0, 0], pitch: 0}, left_foot: {ankle: [-0.7, 0.26], pitch: -80},
     feet: {knee: 0, turn: 0}, right_hand: [-0.15, -0.68, 0.15], left_hand: [0.55, -0.35, 0.1],
     hands: {elbow: 0, roll: 0, wrist: 0, wag: 0, shape: relaxed}}
