# Reaches up, and then down to the toes.
version: 2
seen_from: side
loop: [0.7, 2.7]
lag: {head: 0.08, arms: 0.03, hands: 0.07}
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, nod: 0, shoulders: [0, 0], left_foot: [0.02, 0], right_foot: [-0.02, 0],
     hands: {at: [0.08, -0.97, 0.1], roll: 0}}
  - {time: 0.16, hip: [-0.01, 0.98], lean: 4, curl: 8, nod: 5, hands: {at: [0.2, -0.92, 0.1], shape: flat}}
  - {time: 0.7, hip: [0.07, 1], lean: -12, curl: -24, nod: -16, shoulders: [0, 22],
     left_hand: {at: [0.54, 0.78, 0.3], roll: -80}, right_hand: {at: [0.44, 0.84, 0.3], roll: -80}}
  # Down with a long back, which rounds only at the end. One bounce takes the fingers the last of the way.
  - {time: 1.14, hip: [-0.14, 0.99], lean: 60, curl: 0, nod: -16, hands: [0.62, 0.72, 0.22]}
  - {time: 1.5, hip: [-0.2, 0.99], lean: 104, curl: 46, nod: 12, shoulders: [12, 8],
     hands: {at: [0.22, 0.16, 0.13], from: ground}}
  - {time: 1.66, lean: 98, curl: 40, hands: {at: [0.22, 0.22, 0.13], from: ground}}
  - {time: 1.86, hip: [-0.21, 0.99], lean: 110, curl: 52, nod: 20, hands: {at: [0.19, 0.09, 0.13], from: ground}}
  - {time: 2.28, hip: [-0.13, 0.98], lean: 52, curl: 30, nod: 10, hands: [0.95, 0.12, 0.18]}
  - {time: 2.7, like: 0.7}
  - {time: 3.05, hip: [0, 0.99], lean: 2, curl: 3, nod: 3, hands: {at: [0.55, -0.6, 0.45], shape: relaxed}}
  - {time: 3.35, like: 0}
