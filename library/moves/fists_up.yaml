# The guard of one who sits or walks: both fists up, and the legs left alone.
version: 2
mood: angry
loop: [0.36, 0.9]
repeat: 3
lag: {head: 0.05, arms: 0.04, hands: 0.03}
keys:
  - {time: 0, lean: 0, curl: 0, twist: 0, tilt: 0, nod: 0, head_turn: 0, hands: {at: [0.08, -0.97, 0.1], roll: 0}}
  - {time: 0.14, lean: -4, curl: 0, hands: {at: [0.35, -0.6, 0.14], shape: fist}}
  - {time: 0.36, lean: 5, curl: 4, twist: -22, tilt: -2, nod: -2, head_turn: 20, left_hand: [0.68, 0.02, 0.24],
     right_hand: [0.46, -0.14, 0.06]}
  - {time: 0.6, lean: 9, curl: 8, twist: -17, tilt: 3, nod: -5, head_turn: 16, left_hand: [0.74, 0.06, 0.22],
     right_hand: [0.48, -0.1, 0.06]}
  - {time: 0.9, like: 0.36}
  - {time: 1.1, lean: 2, curl: 3, hands: {at: [0.38, -0.66, 0.12], shape: relaxed}}
  - {time: 1.3, like: 0}
