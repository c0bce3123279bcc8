# Goes down on one knee, until told to stand or walk.
version: 2
posture: true
seen_from: side
loop: [1.2, 4.2]
lag: {head: 0.08, arms: 0.04, hands: 0.05}
spares: both
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, nod: 0, shoulders: [0, 0], left_foot: [0.03, 0],
     right_foot: {at: [-0.03, 0], pitch: 0}, hands: {at: [0.08, -0.97, 0.1], roll: 0, elbow: 0}}
  # The weight goes onto the left foot, so that the right can reach back.
  - {time: 0.12, hip: [0.02, 0.98, 0.04], lean: 5, nod: 6, right_foot: {at: [-0.03, 0], pitch: -16}}
  - {time: 0.33, hip: [-0.08, 0.92, 0.04], lean: 17, right_foot: {at: [-0.58, 0.1], pitch: -42},
     right_hand: [0.45, -0.8, 0.25], left_hand: [0.12, -0.92, 0.25]}
  - {time: 0.56, hip: [-0.28, 0.75, 0.02], lean: 22, curl: 12, nod: 0, right_foot: {at: [-1, 0], pitch: -54}}
  - {time: 0.94, ease: stop, hip: [-0.41, 0.48], lean: 15, curl: 18, nod: 6, shoulders: [6, -4],
     right_foot: {pitch: -72}, left_hand: {at: [0.56, -0.52, 0.06], roll: -80, elbow: 20}}
  - {time: 1.2, hip: [-0.4, 0.485], lean: 5, curl: 2, nod: -4, shoulders: [0, 0], right_foot: {pitch: -72},
     left_hand: {at: [0.53, -0.66, 0.06], roll: -80, elbow: 20},
     right_hand: {at: [0.02, -0.95, 0.16], roll: 0, elbow: 0}}
  - {time: 2.5, lean: 3.5, curl: -4, nod: -5, shoulders: [-3, 3], left_hand: [0.54, -0.69, 0.06]}
  - {time: 4.2, like: 1.2}
  # The chest goes over the front knee, and the hand pushes on it.
  - {time: 4.42, hip: [-0.34, 0.5], lean: 30, curl: 16, nod: -14, right_foot: {pitch: -70},
     left_hand: {at: [0.5, -0.42, 0.08], elbow: 35}, right_hand: [0, -0.92, 0.22]}
  - {time: 4.7, hip: [-0.22, 0.73, 0.03], lean: 30, right_foot: {at: [-1, 0], pitch: -64},
     left_hand: [0.42, -0.82, 0.1]}
  - {time: 4.92, hip: [-0.04, 0.95, 0.04], lean: 11, curl: 4, nod: -5, right_foot: {at: [-0.46, 0.1], pitch: -40},
     right_hand: [0.26, -0.92, 0.14]}
  - {time: 5.12, hip: [0.01, 0.99, 0.01], lean: -1, curl: -3, right_foot: {at: [-0.03, 0], pitch: -5}}
  - {time: 5.3, like: 0}
