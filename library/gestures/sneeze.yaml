# Winds up twice, and sneezes.
version: 2
lag: {head: 0.03, hands: 0.04}
spares: left
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, nod: 0, mouth: 0, eyes_shut: 0, brows: 0, shoulders: [0, 0],
     hands: {at: [0.08, -0.97, 0.1], elbow: 0, roll: 0, wrist: 0, wag: 0, open: 0}}
  - {time: 0.3, ease: stop, lean: -4, curl: -8, nod: -12, shoulders: [0, 10], mouth: 0.4, eyes_shut: 0.5, brows: 0.7,
     right_hand: [0.4, -0.6, 0.12]}
  - {time: 0.48, ease: stop, lean: -3, curl: -5, nod: -8, shoulders: [0, 7], mouth: 0.25}
  - {time: 0.95, ease: stop, hip: [0.06, 1], lean: -13, curl: -26, nod: -28, shoulders: [-6, 26], mouth: 1,
     eyes_shut: 0.8, brows: 1, right_hand: {at: [0.52, 0.08, 0.12], palm: back, shape: flat, open: 25},
     left_hand: {at: [0.25, -0.6, 0.42], shape: spread}}
  # It is all over in a fifth of a second, and the free arm is thrown back.
  - {time: 1.17, ease: stop, hip: [-0.12, 0.9], lean: 24, curl: 32, nod: 14, shoulders: [14, 8], mouth: 0.3,
     eyes_shut: 1, brows: -1,
     right_hand: {at: [1.3, -0.45, 0.1], from: head, palm: back, fingers: [0, 1, -0.6], elbow: 25},
     left_hand: [-0.36, -0.8, 0.36]}
  - {time: 1.45, like: 1.17, hip: [-0.08, 0.94], lean: 16, curl: 24, nod: 6, mouth: 0, left_hand: [-0.05, -0.92, 0.2]}
  # A sniff.
  - {time: 1.75, hip: [0, 1], lean: 0, curl: 0, nod: -10, shoulders: [0, 10], eyes_shut: 0, brows: 0.3,
     right_hand: {at: [0.45, -0.2, 0.25], roll: 0, wrist: 0, wag: 0, shape: relaxed}, left_hand: {shape: relaxed}}
  - {time: 2.15, like: 0}
