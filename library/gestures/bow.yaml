# Bows from the waist.
version: 2
seen_from: side
loop: [1.05, 1.45]
lag: {head: 0.1, arms: 0.04, hands: 0.06}
spares: both
keys:
  - {time: 0, hip: [0, 1], left_foot: [0.02, 0], right_foot: [-0.01, 0], lean: 0, curl: 0, nod: 0, eyes_shut: 0,
     shoulders: [0, 0], hands: {at: [0.08, -0.97, 0.1], elbow: 0, roll: 0, wrist: 0, wag: 0}}
  # Up and back, with the arm thrown open, before going down.
  - {time: 0.35, hip: [0.04, 1], lean: -7, curl: -14, nod: -8, eyes_shut: 0, shoulders: [-8, 6],
     right_hand: {at: [0.62, -0.25, 0.5], palm: up, shape: flat}, left_hand: [-0.05, -0.92, 0.22]}
  # The hips go back as the chest goes forward, so the weight stays over the feet.
  - {time: 1.05, ease: overshoot, hip: [-0.18, 1], lean: 60, curl: 22, nod: 16, eyes_shut: 1, shoulders: [4, 0],
     right_hand: {at: [0.12, 0.4, 0.1], from: hip, elbow: 20, palm: back, fingers: in},
     left_hand: {at: [-0.5, -0.8, 0.26], shape: flat}}
  - {time: 1.45, like: 1.05}
  # The back leads the way up, and the head comes last.
  - {time: 1.85, hip: [-0.06, 0.99], lean: 14, curl: 14, nod: 10, eyes_shut: 0,
     right_hand: {at: [0.4, -0.7, 0], roll: 10, wrist: 0, wag: 0, shape: relaxed},
     left_hand: {at: [-0.05, -0.95, 0.16], shape: relaxed}}
  - {time: 2.08, hip: [0.01, 1], lean: -2, curl: -4, nod: -2}
  - {time: 2.3, like: 0}
