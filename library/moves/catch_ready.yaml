# Waits for a throw, on soft knees, with the hands open.
version: 2
loop: [0.3, 1.2]
spares: both
lag: {hands: 0.04}
keys:
  - {time: 0, hip: [0, 1], lean: 0, nod: 0, brows: 0, hands: [0.3, -0.8, 0.14]}
  - {time: 0.3, hip: [-0.03, 0.96], lean: 7, nod: -8, brows: 0.6, left_hand: {at: [0.6, -0.22, 0.12], wrist: -25, shape: spread},
     right_hand: {at: [0.52, -0.36, 0.14], wrist: -25, shape: spread}}
  - {time: 0.75, hip: [-0.03, 0.945], lean: 8, left_hand: [0.6, -0.26, 0.12], right_hand: [0.53, -0.33, 0.14]}
  - {time: 1.2, like: 0.3}
