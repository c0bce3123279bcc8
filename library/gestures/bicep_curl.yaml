# Curls a pair of dumbbells, an arm at a time.
version: 2
loop: [0.35, 2.55]
repeat: 2
lag: {head: 0.08}
props: [dumbbell]
keys:
  - {time: 0, hip: [0, 1], lean: 0, tilt: 0, curl: 0, nod: 0, head_turn: 0, shoulders: [0, 0], brows: 0,
     hands: {at: [0.08, -0.97, 0.1], roll: 0, wrist: 0, open: 0}}
  - {time: 0.35, hip: [0, 0.988], lean: 2, tilt: 0, curl: -4, nod: 3, head_turn: 0, shoulders: [-4, -5], brows: -0.2,
     hands: {at: [0.08, -0.98, 0.14], roll: 20, wrist: 0, open: 50, shape: fist}}
  # The elbow stays at the side, so the fist goes round it. The body leans away from the weight.
  - {time: 0.6, lean: -2, right_hand: {at: [0.52, -0.54, 0.08], roll: 80, wrist: -12}}
  - {time: 0.88, hip: [0.015, 0.99, -0.015], lean: -4, tilt: 3, curl: -8, nod: 12, head_turn: -22, brows: -0.7,
     right_shoulder: [0, 4], right_hand: {at: [0.43, -0.14, 0.04], roll: 90, wrist: 25}}
  - {time: 0.98, right_hand: [0.42, -0.12, 0.04]}
  - {time: 1.22, right_hand: {at: [0.52, -0.54, 0.08], roll: 80, wrist: -8}}
  - {time: 1.45, like: 0.35}
  - {time: 1.7, lean: -2, left_hand: {at: [0.52, -0.54, 0.08], roll: 80, wrist: -12}}
  - {time: 1.98, hip: [0.015, 0.99, 0.015], lean: -4, tilt: -3, curl: -8, nod: 12, head_turn: 22, brows: -0.7,
     left_shoulder: [0, 4], left_hand: {at: [0.43, -0.14, 0.04], roll: 90, wrist: 25}}
  - {time: 2.08, left_hand: [0.42, -0.12, 0.04]}
  - {time: 2.32, left_hand: {at: [0.52, -0.54, 0.08], roll: 80, wrist: -8}}
  - {time: 2.55, like: 0.35}
  - {time: 2.85, like: 0, hands: {shape: relaxed}}
