# Sits on a seat. The hip is moved to wherever that is.
version: 2
posture: true
seen_from: side
spares: both
loop: [1.2, 4.2]
lag: {head: 0.07, arms: 0.03, hands: 0.04}
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, twist: 0, nod: 0, head_turn: 0, shoulders: [0, 0],
     left_foot: {at: [0.08, 0, 0.13], knee: 0}, right_foot: {at: [-0.03, 0, 0.13], knee: 0},
     hands: {at: [0.08, -0.97, 0.1], roll: 0, wrist: 0, elbow: 0}}
  # The head leads, with a glance back at the seat. The hips go back and the chest forward, so that the weight stays
  # over the feet until the seat has it.
  - {time: 0.2, hip: [-0.06, 0.975], lean: 11, curl: 22, twist: -10, nod: 24, head_turn: -22,
     right_hand: [-0.04, -0.92, 0.16]}
  - {time: 0.48, hip: [-0.27, 0.74], lean: 28, curl: 38, twist: -12, nod: 13, head_turn: -6, shoulders: [4, 3],
     right_hand: {at: [0.2, -0.8, 0.2], roll: -45}, left_hand: {at: [0.56, -0.64, 0.1], roll: -45}}
  - {time: 0.74, hip: [-0.44, 0.5], lean: 23, curl: 40, twist: -3, nod: 12, head_turn: 2, shoulders: [6, 7],
     hands: {at: [0.42, 0.38, 0.27], from: hip, roll: -75, wrist: -25, elbow: 20}}
  # The back goes on past upright, and the head comes last.
  - {time: 1.02, lean: 0, curl: 16, twist: 0, nod: 12, head_turn: 0, shoulders: [0, -4],
     hands: {at: [0.38, 0.17, 0.26], from: hip, wrist: -15, elbow: 10}}
  - {time: 1.2, hip: [-0.44, 0.5], lean: 3, curl: 17, nod: 0, shoulders: [2, -1], feet: {knee: 6},
     right_hand: {at: [0.37, 0.19, 0.26], from: hip, roll: -75, wrist: -15, elbow: 10},
     left_hand: {at: [0.46, 0.19, 0.25], from: hip, roll: -75, wrist: -15, elbow: 10}}
  - {time: 2.7, lean: 3, curl: 14, shoulders: [1, 1]}
  - {time: 4.2, like: 1.2}
  # The nose goes over the toes and the hands push on the thighs, before the hips leave the seat.
  - {time: 4.48, hip: [-0.43, 0.505], lean: 33, curl: 52, twist: 0, nod: 14, shoulders: [2, 10],
     hands: {at: [0.34, 0.36, 0.27], from: hip, roll: -75, wrist: -35, elbow: 30}}
  - {time: 4.7, hip: [-0.24, 0.7], lean: 29, curl: 36, twist: -6, nod: 6, hands: {roll: -40, wrist: -10},
     right_hand: [0.24, -0.8, 0.16], left_hand: [0.44, -0.74, 0.12]}
  - {time: 5, hip: [-0.01, 0.985], lean: 6, curl: 14, nod: 9, shoulders: [-3, 2],
     right_hand: [0.16, -0.93, 0.12], left_hand: [-0.1, -0.94, 0.12]}
  - {time: 5.15, like: 0}
