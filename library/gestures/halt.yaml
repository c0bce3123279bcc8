# Holds up a hand: stop.
version: 2
loop: [0.52, 1.3]
lag: {head: 0.06, hands: 0.03}
spares: left
keys:
  - {time: 0, hip: [0, 1], lean: 0, tilt: 0, curl: 0, bend: 0, twist: 0, nod: 0, head_turn: 0, shoulders: [0, 0],
     brows: 0, smile: 0, hands: {at: [0.08, -0.97, 0.1], roll: 0, wrist: 0, wag: 0}, right_hand: {open: 0}}
  # The hand is cocked by the shoulder. As it goes out, the body draws back behind it.
  - {time: 0.22, hip: [0.01, 1], lean: 3, curl: 5, twist: -12, nod: 2, head_turn: 10, right_shoulder: [-10, 8],
     brows: 0.5, right_hand: {at: [0.4, -0.1, 0.16], roll: -60, wrist: -10, shape: spread}}
  - {time: 0.52, ease: overshoot, hip: [-0.04, 0.975, 0.02], lean: -7, tilt: 3, curl: 6, bend: 6, twist: 12, nod: 9,
     head_turn: -14, right_shoulder: [18, 10], left_shoulder: [-10, 0], brows: -0.8, smile: -0.5,
     right_hand: {at: [0.88, 0.06, 0.26], palm: [1, 0, -0.5], fingers: [-0.1, 1], open: 45},
     left_hand: {at: [-0.36, -0.8, 0.26], shape: fist}}
  - {time: 0.9, lean: -5, nod: 11, right_hand: [0.89, 0.11, 0.26]}
  - {time: 1.3, like: 0.52}
  - {time: 1.53, lean: 1, right_hand: {at: [0.52, -0.5, 0.16], roll: -40, wrist: -10, shape: relaxed},
     left_hand: {shape: relaxed}}
  - {time: 1.8, like: 0}
