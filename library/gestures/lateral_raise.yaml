# Lifts a pair of dumbbells out to the sides.
version: 2
loop: [0.35, 2.15]
repeat: 2
lag: {head: 0.07, hands: 0.06}
props: [dumbbell]
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, nod: 0, shoulders: [0, 0], brows: 0, mouth: 0,
     hands: {at: [0.08, -0.97, 0.1], elbow: 0, wrist: 0, close: 0}}
  # From the side one arm goes ahead and one behind, so that both show.
  - {time: 0.35, hip: [-0.03, 0.965], lean: 8, curl: 3, nod: 0, shoulders: [4, -6], brows: -0.2, mouth: 0,
     hands: {at: [0.14, -0.95, 0.14], elbow: 25, wrist: 0, shape: fist}, left_hand: {close: 60},
     right_hand: {close: -60}}
  # The elbows lead and the fists hang from them. The weights go up quickly, and are let down slowly.
  - {time: 0.98, hip: [-0.01, 0.99], lean: 2, curl: -10, nod: -6, shoulders: [-4, 9], brows: -0.8, mouth: 0.35,
     hands: {elbow: 55, wrist: 20}, left_hand: [0.14, 0.02, 0.95], right_hand: [0.14, 0.07, 0.95]}
  - {time: 1.28, curl: -8, shoulders: [-3, 12], mouth: 0.1, left_hand: [0.14, -0.03, 0.95], right_hand: [0.14, 0, 0.95]}
  - {time: 2.15, like: 0.35}
  - {time: 2.45, like: 0, hands: {shape: relaxed}}
