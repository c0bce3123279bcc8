# Leans to its right on a hand at the aim, with its ankles crossed and its other fist on its hip.
version: 2
posture: true
moment: 0.6
loop: [1.1, 4.1]
lag: {head: 0.08}
spares: left
keys:
  - {time: 0, hip: [0, 1, 0], tilt: 0, bend: 0, hip_tilt: 0, curl: 0, head_tilt: 0, right_shoulder: [0, 0], smile: 0,
     left_foot: {at: [0, 0], turn: 6}, right_foot: {at: [0, 0], pitch: 0, turn: 6},
     hands: {at: [0.08, -0.97, 0.1], wrist: 0}}
  # The hand goes out first, and the weight follows it.
  - {time: 0.25, hip: [0, 0.995, 0.02], tilt: 1, right_hand: {at: [0.15, -0.6, 0.55], shape: flat},
     left_hand: [0.08, -0.95, 0.14]}
  - {time: 0.6, hip: [0, 0.985, -0.04], tilt: -4, right_foot: {at: [0, 0], pitch: -15, turn: 6},
     right_hand: {at: [0.05, -0.3, 0.9], from: target, wrist: -45},
     left_hand: {at: [0.14, -0.68, 0.32], elbow: [-1, 0, 0.7], shape: fist}}
  - {time: 0.85, right_foot: {at: [0.15, 0.06, -0.06], pitch: -30, turn: 10}}
  - {time: 1.1, ease: stop, hip: [0, 0.975, -0.1], tilt: -10, bend: 8, hip_tilt: -5, curl: -4, head_tilt: 7,
     right_shoulder: [0, 12], smile: 0.2, left_foot: {at: [0, 0], turn: 6},
     right_foot: {at: [0.12, 0, -0.25], pitch: -45, turn: 15},
     right_hand: {at: [0.05, -0.3, 0.9], from: target, wrist: -55},
     left_hand: {at: [0.1, 0.18, 0.2], from: hip, elbow: [-0.7, 0, 1], wrist: 5}}
  - {time: 2.6, tilt: -9, curl: -7, head_tilt: 4}
  - {time: 4.1, like: 1.1}
  - {time: 4.35, hip: [0, 0.985, -0.03], tilt: -4, right_foot: {at: [0.15, 0.06, -0.06], pitch: -30, turn: 10},
     right_hand: {at: [0.05, -0.3, 0.9], from: target, wrist: -45}}
  - {time: 4.6, hip: [0, 0.995, 0.01], tilt: 1, right_foot: {at: [0, 0], pitch: -8, turn: 6},
     hands: {at: [0.1, -0.85, 0.3], wrist: 0, shape: relaxed}}
  - {time: 4.8, like: 0}
