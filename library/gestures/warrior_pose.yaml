# Steps wide into yoga's second warrior pose.
version: 2
seen_from: front
loop: [1.6, 3.8]
lag: {head: 0.12, arms: 0.05, hands: 0.08}
keys:
  - {time: 0, hip: [0, 1], tilt: 0, curl: 0, nod: 0, head_turn: 0, shoulders: [0, 0], brows: 0,
     feet: {at: [0, 0], turn: 6}, hands: {at: [0.08, -0.97, 0.1], roll: 0}}
  - {time: 0.14, hip: [0, 0.97, -0.03], left_foot: [0, 0]}
  - {time: 0.32, left_foot: [0, 0.08, 0.36]}
  - {time: 0.5, hip: [0, 0.91, 0.24], tilt: 3, left_foot: {at: [0, 0, 0.62], turn: 0},
     hands: {at: [0.4, -0.4, 0.05], shape: flat}}
  - {time: 0.58, right_foot: {at: [0, 0], turn: 6}}
  - {time: 0.8, hip: [0, 0.9, 0.15], right_foot: {at: [0, 0.1, 0.45], turn: 50}}
  # The arms open with a breath in, and the body sinks with the breath out until the knee is over the ankle.
  - {time: 1.04, hip: [0, 0.78, -0.07], tilt: 0, curl: -10, nod: -5, head_turn: -15, shoulders: [-4, 12],
     right_foot: {at: [0, 0, 0.8], turn: 85}, hands: {at: [0.1, 0.24, 0.94], roll: 0}}
  - {time: 1.6, hip: [0, 0.64, -0.24], tilt: 1, curl: -8, nod: -2, head_turn: -68, shoulders: [-3, -2], brows: -0.3,
     left_hand: {at: [0, 0.04, 0.995], roll: -85}, right_hand: {at: [0.03, 0.02, 0.995], roll: -85}}
  - {time: 2.7, hip: [0, 0.615, -0.26], tilt: -1, curl: -12, shoulders: [-5, 2], right_hand: [0.03, 0.06, 0.995]}
  - {time: 3.8, like: 1.6}
  - {time: 4.15, hip: [0, 0.79, -0.05], head_turn: -20, right_foot: {at: [0, 0, 0.8], turn: 85}}
  - {time: 4.38, like: 0.8, hands: {at: [0.1, -0.65, 0.7], roll: -30, shape: relaxed}}
  - {time: 4.58, like: 0.58, hip: [0, 0.91, 0.2], left_foot: {at: [0, 0, 0.62], turn: 0}}
  - {time: 4.78, hip: [0, 0.97, 0.02], left_foot: [0, 0.08, 0.36]}
  - {time: 4.96, left_foot: [0, 0]}
  - {time: 5.1, like: 0}
