# Dives at a wall, slaps its top, tucks the legs through between the arms, and lands running.
version: 2
seen_from: side
marks: {near: [1.3, 1.05], top: [1.55, 1.05], far: [1.75, 1.05], end: [3.15, 0]}
keys:
  - {time: 0, ease: linear, hip: [-0.1, 0.9], lean: 14, curl: 6, nod: -8, shoulders: [0, 0], yaw: 0, tilt: 0, twist: 0,
     head_turn: 0, left_foot: {at: [0, 0], pitch: 0}, right_foot: {ankle: [-0.7, 0.42], pitch: -90},
     feet: {knee: 0, turn: 0}, left_hand: [-0.15, -0.68, 0.15], right_hand: [0.55, -0.35, 0.1],
     hands: {elbow: 0, roll: 0, wrist: 0, wag: 0, shape: relaxed}}
  - {time: 0.05, hip: [0.13, 0.85], lean: 28, nod: -22, left_foot: {pitch: -6}}
  - {time: 0.12, hip: [0.42, 0.99], lean: 46, curl: 4, nod: -34, left_foot: {at: [0, 0], pitch: -62},
     right_foot: {ankle: [0.06, 0.48], pitch: -70}}
  - {time: 0.16, hands: {at: [-0.16, 0.24, 0.24], on: near, palm: down, fingers: [1, 0.5]}}
  - {time: 0.26, on: top, hip: [-0.72, 0.36], lean: 74, curl: 6, nod: -42,
     left_foot: {ankle: [-1.42, -0.26], pitch: -115}, right_foot: {ankle: [-1.28, 0.02], pitch: -120},
     hands: {at: [0, 0, 0.25], on: top, palm: down, fingers: ahead, shape: flat, elbow: 10}}
  - {time: 0.36, on: top, hip: [-0.34, 0.54], lean: 78, curl: 36, nod: -44, shoulders: [10, -6],
     left_foot: {ankle: [-0.76, 0.32], pitch: -110}, right_foot: {ankle: [-0.56, 0.22], pitch: -90},
     hands: {at: [0, 0, 0.25], on: top, palm: down, fingers: ahead, shape: flat, elbow: 10}}
  # The hands push off, which brings the chest up and the feet through.
  - {time: 0.5, on: far, hip: [0.06, 0.58], lean: 42, curl: 34, nod: -22, left_foot: {ankle: [0, 0.16], pitch: -50},
     right_foot: {ankle: [0.34, 0.14], pitch: -25},
     hands: {at: [-0.15, -0.9, 0.35], elbow: 0, roll: 0, wrist: 0, wag: 0, shape: relaxed}}
  - {time: 0.63, on: far, hip: [0.64, 0.32], lean: 18, curl: 14, nod: -4, left_foot: {ankle: [0.34, -0.12], pitch: -70},
     right_foot: {ankle: [1.08, -0.42], pitch: -5}, left_hand: [0.4, -0.4, 0.6], right_hand: [-0.45, -0.5, 0.5]}
  - {time: 0.75, on: end, hip: [-0.27, 0.9], right_foot: {at: [0, 0], pitch: -6}}
  - {time: 0.79, on: end, ease: linear, hip: [-0.1, 0.88], lean: 18, curl: 6, nod: -10, shoulders: [0, 0], yaw: 0,
     tilt: 0, twist: 0, head_turn: 0, right_foot: {at: [0, 0], pitch: 0}, left_foot: {ankle: [-0.68, 0.42], pitch: -90},
     feet: {knee: 0, turn: 0}, right_hand: [-0.15, -0.68, 0.15], left_hand: [0.55, -0.35, 0.1],
     hands: {elbow: 0, roll: 0, wrist: 0, wag: 0, shape: relaxed}}
