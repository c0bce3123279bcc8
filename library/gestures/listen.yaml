# Cups a hand behind an ear.
version: 2
loop: [0.7, 1.7]
lag: {head: 0.03, hands: 0.04}
spares: left
keys:
  - {time: 0, hip: [0, 1], hip_tilt: 0, lean: 0, tilt: 0, curl: 0, bend: 0, twist: 0, nod: 0, head_turn: 0,
     head_tilt: 0, shoulders: [0, 0], brows: 0, eyes_shut: 0, left_hand: [0.08, -0.97, 0.1],
     right_hand: {at: [0.08, -0.97, 0.1], elbow: 0, roll: 0, wrist: 0, wag: 0}}
  # What was that? The head comes up, and then the ear leads the body towards the sound.
  - {time: 0.28, hip: [0.01, 1, -0.01], lean: -4, tilt: 3, curl: -7, nod: -6, head_tilt: 4, brows: 0.9, eyes_shut: 0,
     right_hand: {at: [0.24, -0.26, 0.52], shape: flat}}
  - {time: 0.7, hip: [-0.06, 0.988, 0.06], hip_tilt: -5, lean: 15, tilt: -11, curl: 3, bend: -9, twist: -6, nod: -10,
     head_turn: -8, head_tilt: -5, right_shoulder: [4, 11], left_shoulder: [-7, 0], brows: 0.7, eyes_shut: 0.2,
     right_hand: {at: [-0.6, 0.05, 1.22], from: head, elbow: [-0.7, -0.4, 1], palm: ahead, fingers: up},
     left_hand: [0.1, -0.86, 0.3]}
  - {time: 1.25, hip: [-0.07, 0.988, 0.07], lean: 18, tilt: -14, head_tilt: -7, brows: -0.3, eyes_shut: 0.5}
  - {time: 1.7, like: 0.7}
  - {time: 2, lean: 1, tilt: 0, right_hand: {at: [0.26, -0.42, 0.46], roll: -10, wrist: 0, wag: 0, shape: relaxed}}
  - {time: 2.3, like: 0}
