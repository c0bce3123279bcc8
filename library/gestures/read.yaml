# Reads something held in both hands.
version: 2
loop: [0.55, 2.1]
lag: {head: 0.05, hands: 0.05}
props: [book, paper]
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, nod: 0, head_turn: 0, head_tilt: 0, shoulders: [0, 0], brows: 0,
     eyes_shut: 0, hands: {at: [0.08, -0.97, 0.1], roll: 0, wrist: 0, wag: 0, elbow: 0}}
  - {time: 0.28, lean: -3, curl: -4, nod: 4, shoulders: [0, 6], hands: {shape: grip},
     right_hand: [0.5, -0.42, 0], left_hand: [0.46, -0.56, 0]}
  # The head travels slowly along each line, and flicks back to the next.
  - {time: 0.55, hip: [0.02, 0.995, 0.03], lean: -3, curl: 14, nod: 17, head_turn: 13, head_tilt: 3, shoulders: [7, 2],
     brows: -0.2, eyes_shut: 0.3, hands: {roll: 0, wrist: 25, wag: 0, elbow: 10},
     right_hand: {at: [0.5, -0.32, 0.36], from: neck}, left_hand: {at: [0.6, -0.2, 0.36], from: neck}}
  - {time: 1.12, nod: 18, head_turn: -13, head_tilt: -2}
  - {time: 1.3, nod: 22, head_turn: 13, brows: -0.3}
  - {time: 1.88, lean: -1, curl: 18, nod: 24, head_turn: -13, brows: 0.5,
     right_hand: {at: [0.49, -0.27, 0.36], from: neck}, left_hand: {at: [0.59, -0.16, 0.36], from: neck}}
  - {time: 2.1, like: 0.55}
  - {time: 2.33, curl: 0, nod: -2, eyes_shut: 0, right_hand: [0.4, -0.72, 0.08], left_hand: [0.48, -0.6, 0.08]}
  - {time: 2.6, like: 0, hands: {shape: relaxed}}
