# Salutes.
version: 2
loop: [0.55, 1.3]
lag: {head: 0.03, hands: 0.02}
spares: left
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, nod: 0, brows: 0, shoulders: [0, 0],
     hands: {at: [0.08, -0.97, 0.1], elbow: 0, roll: 0, wrist: 0, wag: 0, open: 0}}
  # The long way up, and the short way down.
  - {time: 0.12, hip: [0, 0.98], lean: 3, curl: 8, nod: 5}
  - {time: 0.28, right_hand: {at: [0.4, -0.05, 0.66], roll: -60, shape: flat}}
  - {time: 0.55, ease: overshoot, hip: [0.01, 1], lean: -2, curl: -18, nod: -3, shoulders: [-10, 4], brows: -0.4,
     right_hand: {at: [1.15, 0.35, 0.85], from: head, palm: [0.2, -1, 0], fingers: [0, 0.55, -1], elbow: [1, -0.25, 0.9]},
     left_hand: {at: [-0.1, -0.98, 0.05], shape: fist}}
  - {time: 0.95, curl: -20, nod: -5}
  - {time: 1.3, like: 0.55}
  - {time: 1.5, ease: stop, right_hand: {at: [0.62, 0.22, 0.5], roll: -70, wrist: 0, wag: 0, open: 20}}
  - {time: 1.56, curl: -16, right_hand: [0.62, 0.21, 0.5]}
  - {time: 1.95, like: 0, hands: {shape: relaxed}}
