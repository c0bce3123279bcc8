# Hugs itself against the cold.
version: 2
mood: scared
loop: [0.5, 0.78]
repeat: 4
lag: {head: 0.03}
spares: both
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, twist: 0, nod: 0, head_tilt: 0, mouth: 0, shoulders: [0, 0],
     hands: {at: [0.08, -0.97, 0.1], elbow: 0, roll: 0, wrist: 0, wag: 0}}
  - {time: 0.22, shoulders: [0, 14], hands: {at: [0.45, -0.55, 0.1], shape: grip}}
  # Each hand rubs the other arm, while the shoulders shake at twice that pace.
  - {time: 0.5, hip: [-0.04, 0.93], lean: 6, curl: 26, twist: 3, nod: 2, head_tilt: -2, shoulders: [18, 24],
     mouth: 0.25,
     right_hand: {at: [0.2, -0.2, -0.17], from: neck, palm: back, fingers: [-0.3, 0.6, -1], elbow: [0.5, -1, 0.3]},
     left_hand: {at: [0.28, -0.42, -0.17], from: neck, palm: back, fingers: [-0.5, 0.2, -1], elbow: [0.4, -1, 0.4]}}
  - {time: 0.57, hip: [-0.035, 0.94, 0.008], twist: -3, head_tilt: 2, shoulders: [18, 28], mouth: 0}
  - {time: 0.64, like: 0.5, right_hand: {at: [0.21, -0.29, -0.17], from: neck},
     left_hand: {at: [0.28, -0.35, -0.17], from: neck}}
  - {time: 0.71, like: 0.57}
  - {time: 0.78, like: 0.5}
  - {time: 1.05, hands: {at: [0.4, -0.66, 0], roll: 0, wrist: 0, wag: 0, shape: relaxed}}
  - {time: 1.35, like: 0}
