# Runs on the spot, with the knees up to the hips.
version: 2
seen_from: side
loop: [0.4, 1]
repeat: 5
lag: {head: 0.04, hands: 0.03}
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, twist: 0, nod: 0, head_turn: 0, brows: 0, feet: {at: [0, 0], pitch: 0},
     hands: [0.08, -0.97, 0.1]}
  - {time: 0.16, hip: [-0.02, 0.93, 0.02], lean: 8, curl: 6, right_foot: {at: [0, 0], pitch: -12},
     hands: {at: [0.2, -0.75, 0.14], shape: flat}}
  # Tall and on the toes. Each hand drives from the hip to the cheek.
  - {time: 0.4, hip: [0, 0.975, 0.025], lean: -2, curl: 8, twist: -12, head_turn: 11, nod: 0, brows: -0.4,
     left_foot: {at: [0, 0], pitch: -16}, right_foot: {at: [0.34, 0.58], pitch: -18},
     left_hand: [0.62, 0.06, 0.06], right_hand: [-0.34, -0.62, 0.2]}
  - {time: 0.47, hip: [0, 1.03, 0.015], left_foot: {at: [0, 0], pitch: -36}}
  - {time: 0.55, hip: [0, 1.07], lean: 0, curl: -5, nod: -3, left_foot: {at: [0.04, 0.18], pitch: -40},
     right_foot: {at: [0.12, 0.17], pitch: -24}}
  - {time: 0.63, hip: [0, 1.01, -0.015], right_foot: {at: [0, 0], pitch: -28}}
  - {time: 0.7, hip: [0, 0.975, -0.025], lean: -2, curl: 8, twist: 12, head_turn: -11, nod: 0,
     right_foot: {at: [0, 0], pitch: -16}, left_foot: {at: [0.34, 0.58], pitch: -18},
     right_hand: [0.62, 0.06, 0.06], left_hand: [-0.34, -0.62, 0.2]}
  - {time: 0.77, hip: [0, 1.03, -0.015], right_foot: {at: [0, 0], pitch: -36}}
  - {time: 0.85, like: 0.55, right_foot: {at: [0.04, 0.18], pitch: -40}, left_foot: {at: [0.12, 0.17], pitch: -24}}
  - {time: 0.93, hip: [0, 1.01, 0.015], left_foot: {at: [0, 0], pitch: -28}}
  - {time: 1, like: 0.4}
  - {time: 1.26, hip: [-0.01, 0.96], lean: 5, left_foot: {pitch: 0}, right_foot: {at: [0, 0], pitch: -12},
     hands: {at: [0.15, -0.85, 0.14], shape: relaxed}}
  - {time: 1.5, like: 0}
