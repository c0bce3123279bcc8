# Takes a sip.
version: 2
loop: [0.95, 1.45]
lag: {arms: 0.02, hands: 0.02}
spares: left
props: [cup, bottle]
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, bend: 0, nod: 0, shoulders: [0, 0], eyes_shut: 0, mouth: 0, smile: 0,
     right_hand: {at: [0.08, -0.97, 0.1], elbow: 0, roll: 0, wrist: 0, wag: 0, open: 0}, left_hand: [0.08, -0.97, 0.1]}
  # The cup stays level on the way up, and the lips go to meet it.
  - {time: 0.3, nod: 9, mouth: 0, right_hand: {at: [0.58, -0.36, 0.05], roll: 0, wrist: 0, wag: 0, open: 30, shape: grip}}
  - {time: 0.6, hip: [-0.01, 0.995], lean: 4, curl: 9, nod: 2, eyes_shut: 0, mouth: 0.35,
     right_hand: {at: [1.4, -1, 0.55], from: head, elbow: 30, fingers: [0.3, 0.4, -0.85], palm: [-0.9, 0, -0.35]},
     left_hand: [0.08, -0.95, 0.12]}
  - {time: 0.95, hip: [0.04, 1], lean: -6, curl: -12, bend: 4, nod: -15, right_shoulder: [4, 12],
     left_shoulder: [-8, -2], eyes_shut: 1, mouth: 0.2, smile: 0,
     right_hand: {at: [1.25, -1.2, 0.5], from: head, elbow: 55, fingers: [0, 0.5, -0.85], palm: [-0.7, -0.6, -0.35]},
     left_hand: [-0.25, -0.9, 0.24]}
  - {time: 1.2, lean: -7, curl: -15, nod: -20, mouth: 0.05}
  - {time: 1.45, like: 0.95}
  # Ah.
  - {time: 1.8, hip: [0, 0.99], lean: 1, curl: 6, nod: 2, shoulders: [2, -5], eyes_shut: 0.6, mouth: 0.5, smile: 0.7,
     right_hand: {at: [0.58, -0.36, 0.08], elbow: 5, roll: 0, wrist: 0, wag: 0, open: 30}}
  - {time: 2.2, like: 0, right_hand: {shape: relaxed}}
