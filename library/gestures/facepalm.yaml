# Drops the face into a hand.
version: 2
mood: tired
loop: [0.95, 1.95]
lag: {head: 0.05, hands: 0.05}
spares: left
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, nod: 0, head_turn: 0, head_tilt: 0, shoulders: [0, 0], eyes_shut: 0,
     right_hand: {at: [0.08, -0.97, 0.1], roll: 0, wrist: 0, wag: 0, elbow: 0, open: 0}}
  # A look to the heavens, while the hand gets ready.
  - {time: 0.36, ease: stop, hip: [0.02, 1], lean: -6, curl: -12, nod: -20, shoulders: [-4, 12], eyes_shut: 0,
     right_hand: {at: [0.66, 0.02, 0.1], palm: back, shape: spread, open: 45}}
  # The head comes to the hand as much as the hand to the head.
  - {time: 0.55, hip: [0, 0.99], lean: 3, curl: 8, nod: 10, eyes_shut: 1,
     right_hand: {at: [1.15, 0.2, 0.25], from: head, palm: back, fingers: [0.1, 1, -0.5], elbow: 30}}
  # Then all of the back gives way.
  - {time: 0.95, hip: [-0.04, 0.988], lean: 7, curl: 26, nod: 14, head_turn: 0, head_tilt: -5, shoulders: [12, -7],
     eyes_shut: 1, right_hand: {at: [1.15, 0.2, 0.25], from: head, palm: back, fingers: [0.45, 1, -0.5],
     elbow: 30}}
  - {time: 1.2, head_turn: 11}
  - {time: 1.45, like: 0.95, lean: 8, curl: 29}
  - {time: 1.7, head_turn: -11}
  - {time: 1.95, like: 0.95}
  - {time: 2.25, nod: 8, eyes_shut: 0, right_hand: {at: [0.5, -0.42, -0.05], roll: 40, wrist: 10, shape: relaxed}}
  - {time: 2.6, like: 0}
