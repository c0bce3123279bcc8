# Waves hello or goodbye.
version: 2
loop: [0.55, 1.05]
repeat: 3
lag: {head: 0.07, arms: 0.03, hands: 0.06}
spares: left
keys:
  - {time: 0, hip: [0, 1], lean: 0, tilt: 0, bend: 0, twist: 0, head_tilt: 0, nod: 0, right_shoulder: [0, 0],
     smile: 0, brows: 0, right_hand: {at: [0.08, -0.97, 0.1], roll: 0, open: 0, close: 0}}
  # The body dips towards the hand before it rises.
  - {time: 0.14, hip: [0, 0.985, -0.01], lean: 2, tilt: -1, bend: -4, nod: 3,
     right_hand: {at: [0.3, -0.78, 0.16], shape: spread}}
  # One line from the far foot to the hand.
  - {time: 0.38, hip: [0, 1, -0.03], lean: -3, tilt: 5, bend: 11, twist: 7, head_tilt: 3, nod: -6,
     right_shoulder: [0, 14], smile: 0.9, brows: 0.6,
     right_hand: {at: [0.3, 0.6, 0.42], palm: ahead, elbow: 12, open: 15, close: 40}}
  - {time: 0.55, tilt: 4, bend: 8, head_tilt: 6, right_hand: {at: [0.32, 0.3, 0.74], palm: ahead}}
  - {time: 0.8, tilt: 5, bend: 11, head_tilt: 3, right_hand: {at: [0.28, 0.62, 0.4], palm: ahead}}
  - {time: 1.05, like: 0.55, hip: [0, 1, -0.03], lean: -3, twist: 7, nod: -6, right_shoulder: [0, 14], smile: 0.9,
     brows: 0.6, right_hand: {open: 15, close: 40}}
  - {time: 1.27, right_hand: {at: [0.42, -0.4, 0.34], roll: -20, shape: relaxed}}
  - {time: 1.55, like: 0}
