# Eats from one hand. The loop is one bite and its chewing, and the teeth close at the moment.
version: 2
moment: 0.86
loop: [0.3, 2.1]
spares: left
lag: {hands: 0.02}
keys:
  - {time: 0, lean: 0, curl: 0, nod: 0, head_turn: 0, mouth: 0, smile: 0, brows: 0, eyes_shut: 0,
     right_hand: {at: [0.5, -0.5, 0.05], elbow: 4, open: 22, shape: grip}}
  - {time: 0.3, lean: 0, curl: 0, nod: 8, head_turn: 0, mouth: 0, smile: 0.2, brows: 0.3, eyes_shut: 0,
     right_hand: {at: [0.46, -0.24, 0], elbow: 10, roll: 0, wrist: 0, wag: 0, open: 22}}
  # The mouth opens wide and goes to meet it.
  - {time: 0.58, lean: -1, nod: -8, mouth: 1, smile: 0, brows: 0.8}
  - {time: 0.74, ease: stop, lean: 5, curl: 8, nod: -6, mouth: 0.9, eyes_shut: 0,
     right_hand: {at: [1.08, -0.78, 0.12], from: head, elbow: 20, fingers: [0.1, 0.45, -0.85], palm: [-0.95, 0, -0.2]}}
  - {time: 0.86, ease: stop, nod: 0, mouth: 0, brows: -0.4, eyes_shut: 0.8,
     right_hand: {at: [1.02, -0.74, 0.12], from: head, elbow: 20, fingers: [0.1, 0.45, -0.85], palm: [-0.95, 0, -0.2]}}
  # Head and hand pull apart, to tear it off.
  - {time: 1.08, lean: -3, curl: -4, nod: -8, head_turn: 6, mouth: 0, smile: 0.3, eyes_shut: 0.3,
     right_hand: {at: [0.56, -0.16, 0], elbow: 10, roll: 0, wrist: 0, wag: 0, open: 22}}
  - {time: 1.22, mouth: 0.3, nod: -3}
  - {time: 1.36, mouth: 0, nod: 2, brows: 0.4, right_hand: [0.47, -0.32, 0]}
  - {time: 1.5, mouth: 0.3, nod: -2}
  - {time: 1.64, mouth: 0, nod: 3, smile: 0.6, eyes_shut: 0.6, head_turn: 0}
  - {time: 1.78, mouth: 0.25, nod: -1}
  - {time: 1.92, mouth: 0, nod: 9}
  - {time: 2.1, like: 0.3}
  - {time: 2.4, like: 0, right_hand: {at: [0.42, -0.62, 0.06], shape: relaxed}}
