# Puts both hands up.
version: 2
mood: scared
loop: [0.55, 1.55]
lag: {head: 0.05, hands: 0.06}
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, nod: 0, head_turn: 0, brows: 0, shoulders: [0, 0],
     hands: {at: [0.08, -0.97, 0.1], roll: 0, close: 0}}
  - {time: 0.14, hip: [-0.01, 0.97], curl: 12, nod: 6, shoulders: [6, 14],
     hands: {at: [0.3, -0.74, 0.15], shape: spread}}
  # It shrinks back from between its own hands.
  - {time: 0.55, ease: overshoot, hip: [-0.02, 0.96], lean: -9, curl: 4, nod: 8, head_turn: 8, shoulders: [-4, 24],
     brows: 1, right_hand: {at: [0.26, 0.44, 0.62], palm: ahead, close: 75},
     left_hand: {at: [0.12, 0.42, 0.66], palm: ahead, close: -50}}
  - {time: 1.05, hip: [-0.025, 0.95], lean: -11, head_turn: 12, shoulders: [-4, 28],
     right_hand: [0.26, 0.5, 0.6], left_hand: [0.12, 0.49, 0.64]}
  - {time: 1.55, like: 0.55}
  - {time: 1.9, lean: -1, shoulders: [0, 4], right_hand: {at: [0.4, -0.35, 0.35], roll: -40, shape: relaxed},
     left_hand: {at: [0.3, -0.15, 0.45], roll: -40, shape: relaxed}}
  - {time: 2.3, like: 0}
