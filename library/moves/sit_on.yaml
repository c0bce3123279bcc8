# Sits on a seat. The hip is moved to wherever that is.
version: 2
posture: true
seen_from: side
spares: both
loop: [1.2, 4.2]
lag: {head: 0.07, arms: 0.03, hands: 0.04}
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, nod: 0, shoulders: [0, 0],
     left_foot: {at: [0.08, 0, 0.13], knee: 0}, right_foot: {at: [-0.03, 0, 0.13], knee: 0},
     hands: {at: [0.08, -0.97, 0.1], roll: 0, wrist: 0, elbow: 0}}
  # The hips go back and the chest forward, so that the weight stays over the feet until the seat has it.
  - {time: 0.2, hip: [-0.06, 0.975], lean: 11, curl: 16, nod: 18}
  - {time: 0.48, hip: [-0.29, 0.72], lean: 33, curl: 30, nod: 0, shoulders: [6, 3],
     right_hand: {at: [0.58, -0.68, 0.08], roll: -45}, left_hand: {at: [0.66, -0.6, 0.08], roll: -45}}
  - {time: 0.74, hip: [-0.44, 0.5], lean: 26, curl: 34, nod: -2, shoulders: [6, 7],
     hands: {at: [0.42, 0.38, 0.27], from: hip, roll: -75, wrist: -25, elbow: 20}}
  # The back goes on past upright, and the head comes last.
  - {time: 1.02, lean: 0, curl: 12, nod: 8, shoulders: [0, -4],
     hands: {at: [0.38, 0.17, 0.26], from: hip, wrist: -15, elbow: 10}}
  - {time: 1.2, hip: [-0.44, 0.5], lean: 3, curl: 17, nod: 0, shoulders: [2, -1], feet: {knee: 6},
     right_hand: {at: [0.37, 0.19, 0.26], from: hip, roll: -75, wrist: -15, elbow: 10},
     left_hand: {at: [0.46, 0.19, 0.25], from: hip, roll: -75, wrist: -15, elbow: 10}}
  - {time: 2.7, lean: 3, curl: 14, shoulders: [1, 1]}
  - {time: 4.2, like: 1.2}
  # The nose goes over the toes and the hands push on the thighs, before the hips leave the seat.
  - {time: 4.48, hip: [-0.43, 0.505], lean: 32, curl: 32, nod: -2, shoulders: [4, 8],
     hands: {at: [0.46, 0.42, 0.27], from: hip, roll: -75, wrist: -35, elbow: 30}}
  - {time: 4.7, hip: [-0.24, 0.7], lean: 35, curl: 26, nod: -12, hands: {at: [0.5, -0.72, 0.1], roll: -40, wrist: -10}}
  - {time: 5, hip: [-0.01, 0.985], lean: 6, curl: 6, nod: 3, shoulders: [-3, 2], hands: [0, -0.96, 0.12]}
  - {time: 5.15, like: 0}
