# Twists from side to side, and lets the arms swing round.
version: 2
loop: [0.75, 2.15]
repeat: 2
lag: {head: 0.04, arms: 0.07, hands: 0.06}
keys:
  - {time: 0, hip: [0, 1], twist: 0, hip_turn: 0, head_turn: 0, curl: 0, bend: 0,
     hands: {at: [0.08, -0.97, 0.1], elbow: 0, roll: 0}}
  - {time: 0.28, hip: [0, 0.97, -0.01], twist: -22, hip_turn: -8, head_turn: 10, hands: [0.3, -0.55, 0.6]}
  # The hips lead, and the head turns least. One arm flies out behind, and the other wraps across the chest.
  - {time: 0.75, hip: [0, 0.99, 0.03], twist: 62, hip_turn: 20, head_turn: -28, curl: -8, bend: -5,
     left_hand: {at: [-0.3, -0.1, 0.92], elbow: 20, roll: -60},
     right_hand: {at: [0.52, -0.08, -0.36], elbow: 65, roll: -20}}
  - {time: 1.08, hip: [0, 0.94], hip_turn: -5, curl: 4, hands: {at: [0.55, -0.3, 0.68], elbow: 40}}
  - {time: 1.45, hip: [0, 0.99, -0.03], twist: -62, hip_turn: -20, head_turn: 28, curl: -8, bend: 5,
     right_hand: {at: [-0.3, -0.1, 0.92], elbow: 20, roll: -60},
     left_hand: {at: [0.52, -0.08, -0.36], elbow: 65, roll: -20}}
  - {time: 1.78, like: 1.08, hip_turn: 5}
  - {time: 2.15, like: 0.75}
  - {time: 2.55, hip: [0, 0.98], twist: -10, hip_turn: -4, head_turn: 4, hands: {at: [0.2, -0.85, 0.35], elbow: 10}}
  - {time: 2.85, like: 0}
