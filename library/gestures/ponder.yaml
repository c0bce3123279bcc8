# Thinks, with a hand on the chin.
version: 2
loop: [0.65, 2.2]
lag: {head: 0.06, hands: 0.04}
spares: left
keys:
  - {time: 0, hip: [0, 1], hip_tilt: 0, lean: 0, tilt: 0, curl: 0, bend: 0, nod: 0, head_turn: 0, head_tilt: 0,
     shoulders: [0, 0], brows: 0, smile: 0, eyes_shut: 0, hands: {at: [0.08, -0.97, 0.1], roll: 0, wrist: 0, elbow: 0}}
  - {time: 0.3, lean: 2, curl: 7, nod: 9, brows: -0.5, right_hand: {at: [0.56, -0.3, 0.1], shape: grip},
     left_hand: [0.3, -0.76, 0.05]}
  # The left arm makes a shelf for the right elbow, and the eyes go up and away.
  - {time: 0.65, hip: [0.04, 1, 0.04], hip_tilt: -5, lean: -7, tilt: -4, curl: 9, bend: -5, nod: -10, head_turn: 12,
     head_tilt: -8, shoulders: [7, 3], brows: -0.5, smile: -0.35, eyes_shut: 0.15,
     right_hand: {at: [0.95, -0.95, 0.15], from: head, roll: 50, wrist: 25, elbow: 28},
     left_hand: {at: [0.32, -0.54, -0.14], from: neck, elbow: 40, wrist: 15}}
  - {time: 0.9, right_hand: {at: [1.05, -1.12, 0.15], from: head, wrist: 40}}
  - {time: 1.12, nod: -13, head_turn: 16, right_hand: {at: [0.95, -0.95, 0.15], from: head, wrist: 25}}
  - {time: 1.5, lean: -8, curl: 5, nod: -15, head_turn: -12, head_tilt: 7, brows: 0.4,
     right_hand: {at: [1.05, -1.12, 0.15], from: head, wrist: 40}}
  - {time: 1.8, head_turn: -15, head_tilt: 9, right_hand: {at: [0.98, -1, 0.15], from: head}}
  - {time: 2.2, like: 0.65}
  - {time: 2.45, nod: 3, right_hand: {at: [0.52, -0.42, 0.05], shape: relaxed}, left_hand: [0.24, -0.86, 0.06]}
  - {time: 2.75, like: 0}
