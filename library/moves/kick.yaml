# Takes the weight on one leg, chambers the other, and drives it into the aim from the hip.
version: 2
moment: 0.56
seen_from: side
lag: {head: 0.04, hands: 0.03}
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, twist: 0, hip_turn: 0, nod: 0, left_foot: [0, 0],
     right_foot: {at: [0, 0], pitch: 0}, hands: {at: [0.25, -0.7, 0.1], shape: fist}}
  - {time: 0.16, hip: [-0.03, 0.92, 0.06], lean: 11, curl: 10, twist: 8, hip_turn: -10, nod: -4,
     right_foot: {at: [0, 0], pitch: -15}, right_hand: [0.48, -0.2, 0.08], left_hand: [0.3, -0.4, 0.16]}
  - {time: 0.36, hip: [0.05, 0.96, 0.08], lean: -5, curl: 18, twist: -6, hip_turn: 8, nod: 6,
     right_foot: {at: [0.28, 0.46], pitch: -25}, right_hand: [0.1, -0.66, 0.2], left_hand: [0.5, -0.1, 0.08]}
  - {time: 0.54, ease: stop, hip: [0.16, 0.96, 0.07], lean: -24, curl: 14, twist: -20, hip_turn: 22, nod: 20,
     right_foot: {at: [0.95, 0.8], from: target, pitch: 65}, right_hand: [-0.5, -0.72, 0.24], left_hand: [0.5, -0.05, 0]}
  - {time: 0.6, like: 0.54, ease: stop, lean: -26}
  - {time: 0.83, like: 0.36}
  - {time: 1.05, hip: [0, 0.93, 0.03], lean: 7, curl: 8, twist: 3, hip_turn: 0, nod: 0,
     right_foot: {at: [0, 0], pitch: -12}, right_hand: [0.34, -0.45, 0.1], left_hand: [0.42, -0.42, 0.1]}
  - {time: 1.25, like: 0}
