# Draws quotation marks in the air.
version: 2
loop: [0.48, 0.86]
repeat: 2
lag: {head: 0.06, hands: 0.02}
keys:
  - {time: 0, hip: [0, 1], hip_tilt: 0, lean: 0, tilt: 0, curl: 0, nod: 0, head_tilt: 0, shoulders: [0, 0], brows: 0,
     smile: 0, eyes_shut: 0, hands: {at: [0.08, -0.97, 0.1], roll: 0, wrist: 0, open: 0}}
  - {time: 0.22, hip: [0, 0.99], lean: 2, curl: 5, nod: 4, hands: {shape: peace}, right_hand: [0.46, -0.4, 0.12],
     left_hand: [0.42, -0.56, 0.12]}
  - {time: 0.48, hip: [0.02, 1, 0.03], hip_tilt: -4, lean: -5, tilt: -3, curl: -6, nod: -6, head_tilt: 10,
     shoulders: [0, 13], brows: 0.9, smile: -0.25, eyes_shut: 0.35, hands: {roll: -25, wrist: -5, shape: peace},
     right_hand: {at: [0.44, 0.16, 0.2], open: 50}, left_hand: {at: [0.62, 0.2, 0.16], open: 55}}
  # The fingers curl, and the knees and the head dip with them.
  - {time: 0.57, hands: {shape: grip}}
  - {time: 0.63, hip: [0.02, 0.985, 0.03], lean: -3, curl: 2, nod: 2, shoulders: [3, 6], brows: 0.5,
     hands: {wrist: 45}, right_hand: [0.48, 0.07, 0.2], left_hand: [0.65, 0.11, 0.16]}
  - {time: 0.72, hands: {shape: peace}}
  - {time: 0.86, like: 0.48}
  - {time: 1.12, hands: {wrist: 10, shape: relaxed}, right_hand: [0.42, -0.52, 0.14], left_hand: [0.52, -0.36, 0.14]}
  - {time: 1.42, like: 0}
