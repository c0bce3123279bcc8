# Talks on the phone.
version: 2
loop: [0.6, 2.4]
lag: {head: 0.04, hands: 0.05}
spares: left
props: [phone]
keys:
  - {time: 0, hip: [0, 1], hip_tilt: 0, lean: 0, tilt: 0, curl: 0, bend: 0, nod: 0, head_turn: 0, head_tilt: 0,
     right_shoulder: [0, 0], mouth: 0, brows: 0, hands: {at: [0.08, -0.97, 0.1], roll: 0, wrist: 0},
     left_hand: {open: 0}}
  # A glance at who is calling.
  - {time: 0.28, curl: 6, nod: 14, head_tilt: 0, right_hand: {at: [0.55, -0.22, 0.14], roll: 25, shape: grip}}
  - {time: 0.6, hip: [0.02, 1, -0.04], hip_tilt: 5, lean: -4, tilt: 3, curl: 0, bend: -4, nod: -4, head_turn: 0,
     head_tilt: -11, right_shoulder: [4, 10], mouth: 0, brows: 0.3,
     right_hand: {at: [-0.1, -0.7, 1.2], from: head, elbow: [1, -0.7, 0.8], roll: 0, wrist: 0},
     left_hand: {at: [0.22, -0.8, 0.14], roll: 10, wrist: 0, open: 30, shape: relaxed}}
  # Talks, with a free hand that the caller cannot see.
  - {time: 0.78, mouth: 0.7, nod: -8, brows: 0.7, left_hand: {at: [0.48, -0.3, 0.1], shape: spread}}
  - {time: 0.92, mouth: 0.1}
  - {time: 1.06, lean: 2, curl: 5, nod: 3, mouth: 0.8, left_hand: {at: [0.7, -0.4, 0.26], roll: 65, wrist: -20}}
  - {time: 1.22, mouth: 0.2}
  - {time: 1.33, mouth: 0.5, left_hand: {at: [0.64, -0.38, 0.28], roll: 65, wrist: -15}}
  # Listens, and agrees.
  - {time: 1.5, lean: 0, nod: -2, head_turn: 10, mouth: 0, brows: -0.2}
  - {time: 1.7, curl: 8, nod: 11, left_hand: {at: [0.36, -0.72, 0.18], shape: relaxed}}
  - {time: 1.88, nod: 1, head_turn: 12}
  - {time: 2.06, curl: 6, nod: 9}
  - {time: 2.4, like: 0.6}
  - {time: 2.68, nod: 8, head_tilt: 0, right_hand: [0.52, -0.34, 0.14]}
  - {time: 2.95, like: 0, right_hand: {shape: relaxed}}
