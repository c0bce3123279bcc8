# Does lunges, a leg at a time.
version: 2
seen_from: side
loop: [0.3, 4.1]
lag: {head: 0.06, arms: 0.04, hands: 0.04}
spares: both
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, twist: 0, nod: 0, feet: {at: [0, 0], pitch: 0}, hands: [0.08, -0.97, 0.1]}
  - {time: 0.3, hip: [0, 0.99], lean: 1, curl: -5, twist: 0, nod: 0, feet: {at: [0, 0], pitch: 0},
     hands: {at: [0.25, -0.78, 0.14], shape: fist}}
  - {time: 0.56, hip: [0.12, 0.98, -0.03], lean: 0, left_foot: {at: [0.42, 0.22], pitch: -8}, right_foot: {pitch: 0}}
  # The heel lands, and the body sinks straight down between two square knees. The other arm goes forward.
  - {time: 0.84, hip: [0.43, 0.84], left_foot: {at: [0.96, 0], pitch: 16}, right_foot: {pitch: -24}}
  - {time: 0.96, left_foot: {pitch: 0}}
  - {time: 1.24, hip: [0.52, 0.55], lean: 7, curl: -10, twist: 10, nod: -6, right_foot: {pitch: -58},
     right_hand: [0.6, -0.08, 0], left_hand: [-0.38, -0.64, 0.16]}
  - {time: 1.36, hip: [0.52, 0.56], lean: 9, left_foot: {pitch: 0}}
  - {time: 1.64, hip: [0.38, 0.8], lean: -3, left_foot: {at: [0.96, 0], pitch: 0}, right_foot: {pitch: -22}}
  - {time: 1.88, hip: [0.08, 0.97, -0.03], lean: -6, nod: 4, left_foot: {at: [0.42, 0.18], pitch: -18},
     right_foot: {pitch: 0}}
  - {time: 2.12, left_foot: {at: [0, 0], pitch: -6}}
  - {time: 2.2, like: 0.3}
  - {time: 2.46, hip: [0.12, 0.98, 0.03], lean: 0, right_foot: {at: [0.42, 0.22], pitch: -8}, left_foot: {pitch: 0}}
  - {time: 2.74, hip: [0.43, 0.84], right_foot: {at: [0.96, 0], pitch: 16}, left_foot: {pitch: -24}}
  - {time: 2.86, right_foot: {pitch: 0}}
  - {time: 3.14, hip: [0.52, 0.55], lean: 7, curl: -10, twist: -10, nod: -6, left_foot: {pitch: -58},
     left_hand: [0.6, -0.08, 0], right_hand: [-0.38, -0.64, 0.16]}
  - {time: 3.26, hip: [0.52, 0.56], lean: 9, right_foot: {pitch: 0}}
  - {time: 3.54, hip: [0.38, 0.8], lean: -3, right_foot: {at: [0.96, 0], pitch: 0}, left_foot: {pitch: -22}}
  - {time: 3.78, hip: [0.08, 0.97, 0.03], lean: -6, nod: 4, right_foot: {at: [0.42, 0.18], pitch: -18},
     left_foot: {pitch: 0}}
  - {time: 4.02, right_foot: {at: [0, 0], pitch: -6}}
  - {time: 4.1, like: 0.3}
  - {time: 4.35, like: 0, hands: {shape: relaxed}}
