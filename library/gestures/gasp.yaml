# Starts back, with both hands to the cheeks.
version: 2
mood: surprised
loop: [0.55, 1.15]
lag: {head: 0.02, hands: 0.04}
spares: both
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, nod: 0, mouth: 0, eyes_shut: 0, brows: 0, shoulders: [0, 0],
     hands: {at: [0.08, -0.97, 0.1], elbow: 0, roll: 0, wrist: 0, wag: 0}}
  # A squash, and then a stretch.
  - {time: 0.14, hip: [0, 0.96], lean: 5, curl: 14, nod: 10, eyes_shut: 1,
     hands: {at: [0.26, -0.78, 0.14], shape: spread}}
  - {time: 0.34, hip: [-0.04, 1], lean: -11, curl: -16, nod: -2, shoulders: [-4, 26], mouth: 1, brows: 1, eyes_shut: 0}
  - {time: 0.55, hip: [-0.04, 0.98], lean: -8, curl: -6, nod: 5, shoulders: [4, 20], mouth: 0.85, brows: 1,
     right_hand: {at: [0.6, -0.55, 1.12], from: head, palm: in, fingers: [-0.1, 1, 0.25], elbow: [1, -0.8, 0.5]},
     left_hand: {at: [0.8, -0.6, 1.05], from: head, palm: in, fingers: [-0.1, 1, 0.25], elbow: [1, -0.6, 0.5]}}
  - {time: 0.85, lean: -6, nod: 2, shoulders: [4, 23], mouth: 0.95}
  - {time: 1.15, like: 0.55}
  - {time: 1.5, mouth: 0.2, hands: {at: [0.42, -0.45, 0.1], roll: 0, wrist: 0, wag: 0, shape: relaxed}}
  - {time: 1.85, like: 0}
