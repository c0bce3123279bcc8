# Jabs a finger at the ground: right here.
version: 2
loop: [0.55, 1.05]
repeat: 2
lag: {head: 0.05, hands: 0.04}
spares: left
points: true
keys:
  - {time: 0, hip: [0, 1], lean: 0, tilt: 0, curl: 0, bend: 0, nod: 0, head_turn: 0, shoulders: [0, 0], brows: 0,
     right_hand: {at: [0.08, -0.97, 0.1], elbow: 0, roll: 0, wag: 0, open: 0}, left_hand: [0.08, -0.97, 0.1]}
  - {time: 0.32, hip: [0.01, 1], lean: -3, tilt: 2, curl: -6, bend: 4, nod: 8, right_shoulder: [-4, 15], brows: 0.5,
     right_hand: {at: [0.52, -0.08, 0.12], elbow: 30, wag: -15, open: 45, shape: point}}
  # The wrist stays bent, so that the finger points down while the arm is clear of the body.
  - {time: 0.55, hip: [-0.04, 0.988, 0.03], lean: 10, tilt: -5, curl: 13, bend: -7, nod: 17, head_turn: -12,
     right_shoulder: [10, -3], left_shoulder: [-6, 4], brows: -0.3,
     right_hand: {at: [0.62, -0.66, 0.14], elbow: 25, roll: 10, wag: -45, open: 55}, left_hand: [-0.3, -0.84, 0.2]}
  - {time: 0.68, lean: 9.5, right_hand: [0.62, -0.63, 0.14]}
  - {time: 0.9, hip: [-0.03, 0.99, 0.03], lean: 7, curl: 8, nod: 14, right_shoulder: [6, 9],
     right_hand: {at: [0.58, -0.42, 0.14], wag: -60}}
  - {time: 1.05, like: 0.55}
  - {time: 1.25, lean: 8, nod: 12, right_hand: [0.58, -0.67, 0.14]}
  - {time: 1.62, like: 0, right_hand: {shape: relaxed}}
