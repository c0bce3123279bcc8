# Shakes a fist in anger.
version: 2
mood: angry
loop: [0.56, 0.8]
repeat: 4
lag: {head: 0.03, hands: 0.03}
spares: left
keys:
  - {time: 0, hip: [0, 1], lean: 0, tilt: 0, curl: 0, bend: 0, twist: 0, nod: 0, head_turn: 0, mouth: 0,
     shoulders: [0, 0], hands: {at: [0.08, -0.97, 0.1], roll: 0, wrist: 0, open: 0}}
  - {time: 0.26, hip: [0.02, 0.98], lean: -7, curl: -8, twist: -18, nod: 6, shoulders: [-6, 12],
     right_hand: {at: [0.3, -0.2, 0.3], shape: fist}, left_hand: {shape: fist}}
  # From the back heel to the fist is one line, which the other arm continues.
  - {time: 0.56, hip: [-0.02, 0.96], lean: 13, tilt: 4, curl: 4, bend: 6, twist: 20, nod: -20, head_turn: -16,
     shoulders: [6, 16], mouth: 0.8, right_hand: {at: [0.58, 0.5, 0.4], roll: 60, open: 30},
     left_hand: {at: [-0.4, -0.82, 0.3], wrist: -25}}
  - {time: 0.68, lean: 11, twist: 16, mouth: 0.4, right_hand: [0.42, 0.5, 0.36]}
  - {time: 0.8, like: 0.56}
  - {time: 1.1, lean: 3, right_hand: [0.5, -0.35, 0.2]}
  - {time: 1.45, like: 0, hands: {shape: relaxed}}
