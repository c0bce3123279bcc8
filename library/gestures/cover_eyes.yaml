# Hides the eyes, and peeps through the fingers.
version: 2
mood: scared
loop: [0.5, 1.7]
lag: {head: 0.02}
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, twist: 0, nod: 0, head_turn: 0, eyes_shut: 0, shoulders: [0, 0],
     hands: {at: [0.08, -0.97, 0.1], elbow: 0, roll: 0, wrist: 0, wag: 0}}
  - {time: 0.2, lean: -8, curl: -6, shoulders: [0, 18], hands: {at: [0.46, -0.42, 0.16], shape: flat}}
  - {time: 0.5, hip: [-0.05, 0.95], lean: -2, curl: 22, twist: -18, nod: 10, head_turn: -14, shoulders: [12, 24],
     eyes_shut: 1,
     hands: {at: [1.08, 0.05, 0.5], from: head, palm: back, fingers: [0, 1, -0.5], elbow: [0.7, -0.7, 0.8]}}
  - {time: 0.85, like: 0.5, curl: 25, twist: -21}
  - {time: 1.15, twist: -6, nod: -2, head_turn: 4, curl: 14, eyes_shut: 0,
     right_hand: {at: [1.2, -0.55, 0.75], from: head, shape: spread}}
  - {time: 1.45, like: 1.15, twist: -4, head_turn: 7}
  - {time: 1.7, like: 0.5, right_hand: {shape: flat}}
  - {time: 2.1, eyes_shut: 0, hands: {at: [0.44, -0.45, 0.12], roll: 0, wrist: 0, wag: 0, shape: relaxed}}
  - {time: 2.45, like: 0}
