# Steps into a fighting stance, with both fists up, and bobs like a boxer.
version: 2
mood: angry
loop: [0.44, 0.92]
repeat: 3
lag: {head: 0.04, arms: 0.04, hands: 0.03}
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, twist: 0, hip_turn: 0, nod: 0, head_turn: 0,
     feet: {at: [0, 0], pitch: 0, turn: 0}, hands: {at: [0.08, -0.97, 0.1], roll: 0}}
  # It dips, and springs its feet apart.
  - {time: 0.1, hip: [0, 0.92], lean: 5, curl: 6, feet: {at: [0, 0], pitch: 0}, hands: {at: [0.3, -0.7, 0.14], shape: fist}}
  - {time: 0.23, hip: [0, 0.99], lean: 2, curl: 0, left_foot: {at: [0.2, 0.08], pitch: -10},
     right_foot: {at: [-0.22, 0.07], pitch: -22}}
  - {time: 0.36, hip: [0.01, 0.85], left_foot: {at: [0.42, 0, 0.1], pitch: 0, turn: -8},
     right_foot: {at: [-0.46, 0, 0.12], pitch: -24, turn: 25}}
  # The left side leads, as in the stance that every blow begins in.
  - {time: 0.44, hip: [0.02, 0.77], lean: 12, curl: 14, twist: -22, hip_turn: -22, head_turn: 20, nod: -4,
     left_foot: {at: [0.42, 0, 0.1], pitch: 0, turn: -8}, right_foot: {at: [-0.46, 0, 0.12], pitch: -20, turn: 25},
     left_hand: [0.7, 0.02, 0.22], right_hand: [0.47, -0.16, 0.06]}
  - {time: 0.68, hip: [0, 0.84], lean: 8, curl: 8, twist: -25, nod: -1, right_foot: {pitch: -32},
     left_hand: [0.66, 0.05, 0.22], right_hand: [0.46, -0.13, 0.06]}
  - {time: 0.92, like: 0.44}
  - {time: 0.98, like: 0.44, hip: [0.01, 0.8]}
  - {time: 1.12, hip: [0, 0.99], lean: 3, curl: 4, left_foot: {at: [0.2, 0.08], pitch: -10},
     right_foot: {at: [-0.22, 0.07], pitch: -22}, hands: {at: [0.38, -0.6, 0.12], shape: relaxed}}
  - {time: 1.26, hip: [0, 0.94], feet: {at: [0, 0], pitch: 0, turn: 0}}
  - {time: 1.46, like: 0}
