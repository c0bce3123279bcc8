# Pinches the nose, and fans a smell away.
version: 2
mood: disgusted
loop: [0.85, 1.17]
repeat: 4
lag: {head: 0.03, hands: 0.06}
keys:
  - {time: 0, hip: [0, 1], lean: 0, tilt: 0, curl: 0, twist: 0, nod: 0, head_turn: 0, eyes_shut: 0, shoulders: [0, 0],
     hands: {at: [0.08, -0.97, 0.1], elbow: 0, roll: 0, wrist: 0, wag: 0, open: 0}}
  # It sniffs first, and regrets it.
  - {time: 0.26, lean: 6, curl: -4, nod: -16, shoulders: [2, 8], hands: [0.1, -0.95, 0.1]}
  - {time: 0.55, lean: -8, right_hand: {at: [0.5, -0.1, 0.05], shape: ok},
     left_hand: {at: [0.45, -0.5, 0.2], shape: flat}}
  - {time: 0.85, hip: [0.02, 0.97], lean: -13, tilt: -3, curl: 4, twist: -14, nod: 2, head_turn: -18,
     shoulders: [2, 16], eyes_shut: 0.7,
     right_hand: {at: [1.3, -0.4, 0.1], from: head, palm: back, fingers: [-0.2, 0.7, -1], elbow: [0.5, -0.8, 0.6]},
     left_hand: {at: [0.74, -0.1, 0.1], palm: ahead, open: 35}}
  - {time: 1.01, lean: -14, left_hand: {at: [0.72, -0.26, 0.3], palm: [1, -0.8, 0.4]}}
  - {time: 1.17, like: 0.85}
  - {time: 1.5, eyes_shut: 0, hands: {at: [0.44, -0.5, 0.12], roll: 0, wrist: 0, wag: 0, shape: relaxed}}
  - {time: 1.85, like: 0}
