# Knocks on a door.
version: 2
loop: [0.42, 0.66]
repeat: 3
lag: {head: 0.05, hands: 0.03}
spares: left
keys:
  - {time: 0, hip: [0, 1], lean: 0, tilt: 0, curl: 0, nod: 0, head_turn: 0, head_tilt: 0, right_shoulder: [0, 0],
     brows: 0, right_hand: {at: [0.08, -0.97, 0.1], roll: 0, wrist: 0, open: 0}, left_hand: [0.08, -0.97, 0.1]}
  - {time: 0.2, hip: [-0.01, 0.995], lean: -3, curl: -4, right_hand: {at: [0.5, -0.36, 0.1], wrist: 10, shape: fist}}
  # An ear is cocked towards the door.
  - {time: 0.42, hip: [0.02, 1, -0.02], lean: 5, tilt: -3, curl: 4, nod: -4, head_turn: -10, head_tilt: -7,
     right_shoulder: [0, 9], brows: 0.5, right_hand: {at: [0.46, 0.24, 0.1], roll: -45, wrist: -30, open: 50},
     left_hand: [-0.16, -0.92, 0.18]}
  # Linear, so that the knuckles bounce off the wood.
  - {time: 0.51, ease: linear, lean: 6.5, nod: -2, right_shoulder: [7, 6],
     right_hand: {at: [0.7, 0.18, 0.1], wrist: 15}}
  - {time: 0.66, like: 0.42}
  - {time: 0.9, lean: 2, head_tilt: -9, right_hand: {at: [0.46, -0.34, 0.1], wrist: 10, shape: relaxed}}
  - {time: 1.2, like: 0}
