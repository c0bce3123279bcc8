# Winds up and throws overarm: the hips go first, then the chest, the elbow and the hand.
version: 2
moment: 0.66
spares: left
lag: {hands: 0.025}
keys:
  - {time: 0, hip: [0, 1], lean: 0, tilt: 0, curl: 0, twist: 0, hip_turn: 0, head_turn: 0, nod: 0,
     right_hand: {at: [0.5, -0.42, 0.08], elbow: 0, shape: grip}, left_hand: [0.12, -0.92, 0.1]}
  - {time: 0.22, lean: -3, twist: -22, head_turn: 20, right_hand: {at: [0.42, 0.1, 0.4], elbow: 15},
     left_hand: [0.55, -0.5, 0.2]}
  - {time: 0.44, hip: [-0.1, 0.95], lean: -13, tilt: -4, curl: -10, twist: -55, hip_turn: -28, head_turn: 50, nod: 4,
     right_hand: {at: [-0.05, 0.42, 0.6], elbow: 20}, left_hand: {at: [0.6, 0.1, 0.68], shape: flat}}
  - {time: 0.55, hip: [0, 0.93], lean: -7, curl: -20, twist: -28, hip_turn: 8, head_turn: 26,
     right_hand: {at: [-0.08, 0.52, 0.5], elbow: 15}}
  - {time: 0.66, hip: [0.08, 0.93], lean: 13, tilt: 7, curl: 2, twist: 16, hip_turn: 22, head_turn: -14, nod: -10,
     right_hand: {at: [0.6, 0.62, 0.3], elbow: 10, shape: spread}, left_hand: {at: [0.3, -0.55, 0.2], shape: fist}}
  - {time: 0.88, ease: stop, hip: [0.08, 0.9], lean: 25, tilt: 3, curl: 20, twist: 38, hip_turn: 20, head_turn: -34,
     nod: -20, right_hand: {at: [0.8, -0.42, 0], elbow: 0, shape: relaxed},
     left_hand: {at: [-0.3, -0.68, 0.24], shape: relaxed}}
  - {time: 1.2, like: 0, lean: 3, right_hand: {at: [0.25, -0.88, 0.08], shape: relaxed}}
