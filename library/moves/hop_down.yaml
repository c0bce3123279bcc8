# Hops from a squat at an edge to a squat on the ground below.
version: 2
seen_from: side
marks: {edge: [0.3, 1], end: [1.15, 0], top: [0, 1]}
keys:
  - {time: 0, on: top, hip: [-0.12, 0.46], lean: 42, curl: 26, nod: -30, shoulders: [6, 0], yaw: 0, tilt: 0, twist: 0,
     head_turn: 0, left_foot: {at: [0.1, 0], pitch: 0}, right_foot: {at: [-0.1, 0], pitch: -28},
     feet: {knee: 10, turn: 0}, left_hand: [0.4, -0.75, 0.25], right_hand: [0.8, -0.2, 0.2],
     hands: {elbow: 0, roll: 0, wrist: 0, wag: 0, shape: relaxed}}
  - {time: 0.16, on: top, hip: [0.26, 0.66], lean: 36, left_foot: [0.1, 0], right_foot: [-0.1, 0], feet: {pitch: -42}}
  - {time: 0.3, on: edge, hip: [0.36, 0.56], lean: 20, nod: 6, left_foot: {ankle: [0.42, -0.02], pitch: -30},
     right_foot: {ankle: [0.2, 0.08], pitch: -45}, hands: [0.45, -0.1, 0.65]}
  - {time: 0.54, ease: linear, on: end, hip: [-0.16, 0.95], lean: 16, curl: 10, left_foot: [0.1, 0],
     right_foot: [-0.1, 0], feet: {pitch: -20}}
  - {time: 0.7, on: end, hip: [-0.12, 0.46], lean: 42, curl: 26, nod: -30, shoulders: [6, 0], yaw: 0, tilt: 0, twist: 0,
     head_turn: 0, left_foot: {at: [0.1, 0], pitch: 0}, right_foot: {at: [-0.1, 0], pitch: -28},
     feet: {knee: 10, turn: 0}, left_hand: [0.4, -0.75, 0.25], right_hand: [0.8, -0.2, 0.2],
     hands: {elbow: 0, roll: 0, wrist: 0, wag: 0, shape: relaxed}}
