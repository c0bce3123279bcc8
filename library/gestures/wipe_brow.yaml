# Wipes the brow, and flicks the sweat off: phew!
version: 2
lag: {head: 0.04, hands: 0.06}
spares: left
keys:
  - {time: 0, hip: [0, 1], lean: 0, tilt: 0, curl: 0, bend: 0, twist: 0, nod: 0, head_turn: 0, mouth: 0, eyes_shut: 0,
     brows: 0, smile: 0, shoulders: [0, 0],
     right_hand: {at: [0.08, -0.97, 0.1], elbow: 0, roll: 0, wrist: 0, wag: 0, close: 0}}
  - {time: 0.28, lean: -3, curl: -10, shoulders: [0, 14], right_hand: {at: [0.54, -0.1, 0.05], shape: flat}}
  # The head turns against the hand.
  - {time: 0.55, ease: stop, lean: 2, curl: 6, twist: 10, nod: 6, head_turn: -10, eyes_shut: 1, brows: 0.6,
     right_hand: {at: [1.15, 0.55, -0.45], from: head, palm: ahead, fingers: in, elbow: [0.6, 0, 1]}}
  - {time: 1, lean: -4, curl: -10, twist: -4, nod: -10, head_turn: 14, shoulders: [0, 16], mouth: 0.1, eyes_shut: 1,
     right_hand: {at: [0.85, 0.6, 1.05], from: head, palm: ahead, fingers: in, elbow: [0.2, -0.2, 1]}}
  - {time: 1.3, ease: stop, hip: [0, 0.97], lean: 4, tilt: -4, curl: 16, bend: -8, twist: -10, nod: 4, head_turn: -4,
     shoulders: [5, -8], mouth: 0.4, eyes_shut: 0.4, smile: 0.4,
     right_hand: {at: [0.42, -0.42, 0.68], roll: -70, wrist: 45, wag: 0, shape: spread, close: 25}}
  - {time: 1.5, right_hand: {at: [0.34, -0.56, 0.56], wrist: 0, shape: relaxed}}
  - {time: 2, like: 0}
