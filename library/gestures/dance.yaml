# Dances from side to side, with a step and a touch.
version: 2
mood: happy
seen_from: front
loop: [0.4, 2.4]
lag: {head: 0.07, arms: 0.04, hands: 0.06}
keys:
  - {time: 0, hip: [0, 1], hip_tilt: 0, lean: 0, tilt: 0, bend: 0, twist: 0, nod: 0, head_tilt: 0, mouth: 0,
     shoulders: [0, 0], feet: {at: [0, 0, 0.11], pitch: 0, turn: 6}, hands: {at: [0.08, -0.97, 0.1], elbow: 0}}
  - {time: 0.2, left_foot: {at: [0, 0.08, 0.22], pitch: -15}, right_foot: {at: [0, 0, 0.11], pitch: 0, turn: 8},
     hip: [0, 0.97, -0.03], hands: {at: [0.3, -0.6, 0.25], shape: fist}}
  # The hips hit each beat, and the shoulders go the other way.
  - {time: 0.4, hip: [0, 0.92, 0.2], hip_tilt: -10, tilt: -7, bend: -14, twist: 16, lean: 4, head_tilt: 10, nod: 6,
     mouth: 0.3, left_foot: {at: [0, 0, 0.34], pitch: 0, turn: 18}, right_foot: {at: [0, 0, 0.11], pitch: -28, turn: 8},
     left_hand: {at: [0.1, -0.3, 0.62], elbow: 10}, right_hand: {at: [0.5, -0.1, -0.1], elbow: 45}}
  - {time: 0.65, hip: [0, 0.99, 0.12], hip_tilt: 0, tilt: 0, bend: 0, twist: 0, lean: -1, nod: -4, head_tilt: 0,
     left_foot: {at: [0, 0, 0.34], pitch: 0}, right_foot: {at: [0, 0, 0.11], pitch: -8},
     hands: {at: [0.4, -0.56, 0.2], elbow: 20}}
  - {time: 0.9, hip: [0, 0.92, 0.01], hip_tilt: 10, tilt: 7, bend: 14, twist: -16, lean: 4, head_tilt: -10, nod: 6,
     left_foot: {at: [0, 0, 0.34], pitch: -28}, right_foot: {at: [0, 0, 0.11], pitch: 0},
     right_hand: {at: [0.1, -0.3, 0.62], elbow: 10}, left_hand: {at: [0.5, -0.1, -0.1], elbow: 45}}
  - {time: 1.15, like: 0.65, hands: {at: [0.38, 0.1, 0.36], elbow: 15, shape: spread}}
  # The same again, with the arms swaying overhead.
  - {time: 1.4, like: 0.4, tilt: -3, bend: 10, twist: 6, nod: -10, mouth: 0.8, shoulders: [0, 18],
     left_hand: {at: [0.2, 0.62, 0.7], elbow: 0}, right_hand: {at: [0.3, 0.84, 0.02], elbow: 25}}
  - {time: 1.65, like: 0.65, hands: {at: [0.24, 0.58, 0.38], elbow: 15}}
  - {time: 1.9, like: 0.9, tilt: 3, bend: -10, twist: -6, nod: -10, mouth: 0.8, shoulders: [0, 18],
     right_hand: {at: [0.2, 0.62, 0.7], elbow: 0}, left_hand: {at: [0.3, 0.84, 0.02], elbow: 25}}
  - {time: 2.15, like: 0.65, shoulders: [0, 0], hands: {at: [0.42, -0.05, 0.3], elbow: 20, shape: fist}}
  - {time: 2.4, like: 0.4}
  - {time: 2.6, hip: [0, 0.97, -0.02], left_foot: {at: [0, 0, 0.34], pitch: -20},
     right_foot: {at: [0, 0, 0.11], pitch: 0}, hands: {at: [0.3, -0.75, 0.2], shape: relaxed}}
  - {time: 2.74, left_foot: [0, 0.06, 0.22]}
  - {time: 2.9, like: 0}
