# Sobs into both hands.
version: 2
mood: sad
loop: [0.7, 1.3]
repeat: 2
lag: {head: 0.03}
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, nod: 0, head_turn: 0, mouth: 0, eyes_shut: 0, shoulders: [0, 0],
     hands: {at: [0.08, -0.97, 0.1], elbow: 0, roll: 0, wrist: 0, wag: 0}}
  # A breath that catches, before it breaks.
  - {time: 0.34, hip: [0.01, 1], lean: -4, curl: -8, nod: -14, shoulders: [0, 16], mouth: 0.7, eyes_shut: 0.6,
     right_hand: {at: [0.5, -0.2, 0.05], palm: back, shape: flat},
     left_hand: {at: [0.46, -0.36, 0.05], palm: back, shape: flat}}
  - {time: 0.7, hip: [-0.05, 0.965], lean: 10, curl: 32, nod: 16, head_turn: -4, shoulders: [14, 0], mouth: 0.6,
     eyes_shut: 1, right_hand: {at: [1.08, -0.1, 0.45], from: head, palm: back, fingers: [0.2, 1, 0], elbow: 18},
     left_hand: {at: [1.1, -0.25, 0.45], from: head, palm: back, fingers: [0.2, 1, 0], elbow: 26}}
  # Two gulps of air, and one long sob.
  - {time: 0.8, hip: [-0.04, 0.98], lean: 7, curl: 23, nod: 10, shoulders: [12, 15], mouth: 0.3}
  - {time: 0.89, hip: [-0.045, 0.972], lean: 8, curl: 27, nod: 12, shoulders: [13, 8]}
  - {time: 1, hip: [-0.03, 0.99], lean: 4, curl: 17, nod: 6, head_turn: 6, shoulders: [10, 24], mouth: 0.9}
  - {time: 1.3, like: 0.7}
  - {time: 1.68, lean: 4, curl: 14, nod: 8, eyes_shut: 0.3, mouth: 0, shoulders: [6, -5],
     right_hand: {at: [0.44, -0.36, 0.12], roll: 40, shape: relaxed},
     left_hand: {at: [0.36, -0.66, 0.08], roll: 30, shape: relaxed}}
  - {time: 2.05, like: 0}
