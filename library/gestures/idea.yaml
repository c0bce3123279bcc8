# Has an idea: a finger shoots up.
version: 2
loop: [1, 1.6]
lag: {head: 0.04, hands: 0.04}
spares: left
keys:
  - {time: 0, hip: [0, 1], lean: 0, tilt: 0, curl: 0, bend: 0, nod: 0, head_tilt: 0, shoulders: [0, 0], brows: 0,
     smile: 0, mouth: 0, eyes_shut: 0, hands: {at: [0.08, -0.97, 0.1], roll: 0, wrist: 0, wag: 0, open: 0}}
  # Sunk in thought, and sinking further just before it strikes.
  - {time: 0.35, hip: [-0.02, 0.985], lean: 4, curl: 15, bend: -3, nod: 13, head_tilt: -5, shoulders: [7, 0],
     brows: -0.8, smile: -0.3, eyes_shut: 0.5, right_hand: {at: [0.42, -0.14, -0.04], open: 15, shape: fist}}
  - {time: 0.66, ease: stop, hip: [-0.03, 0.965], lean: 6, tilt: -1, curl: 20, bend: -4, nod: 17, shoulders: [9, -3],
     brows: -1, smile: -0.3, mouth: 0, eyes_shut: 1, right_hand: {at: [0.4, -0.2, 0], open: 20, shape: point},
     left_hand: {at: [0.16, -0.9, 0.08], wrist: 0}}
  - {time: 0.76, eyes_shut: 0, brows: 1, mouth: 0.7}
  - {time: 1, ease: overshoot, hip: [0.03, 1, -0.02], lean: -5, tilt: 3, curl: -16, bend: 7, nod: -8, head_tilt: 4,
     right_shoulder: [0, 17], left_shoulder: [-8, 6], brows: 1, smile: 0.9, mouth: 0.5,
     right_hand: {at: [0.56, 0.4, 0.14], fingers: [-0.1, 1], open: 65},
     left_hand: {at: [-0.12, -0.84, 0.38], wrist: -30, shape: spread}}
  - {time: 1.3, curl: -13, nod: -4, head_tilt: 7, mouth: 0.3, right_hand: [0.58, 0.36, 0.14]}
  - {time: 1.6, like: 1}
  - {time: 1.85, mouth: 0, right_hand: {at: [0.5, -0.4, 0.12], shape: relaxed}, left_hand: {shape: relaxed}}
  - {time: 2.15, like: 0}
