# Coughs into a fist.
version: 2
loop: [0.42, 0.78]
repeat: 3
lag: {head: 0.025}
spares: left
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, twist: 0, nod: 0, head_turn: 0, mouth: 0, eyes_shut: 0, brows: 0,
     shoulders: [0, 0], hands: {at: [0.08, -0.97, 0.1], elbow: 0, roll: 0, wrist: 0, wag: 0}}
  - {time: 0.2, lean: -4, curl: -6, right_hand: {at: [0.48, -0.35, 0.08], shape: fist}}
  - {time: 0.42, hip: [-0.02, 0.99], lean: 3, curl: 8, twist: 6, nod: -2, head_turn: -10, shoulders: [6, 16],
     mouth: 0.2, eyes_shut: 0.5, brows: -0.5, right_hand: {at: [1.4, -0.55, 0.15], from: head, roll: -20, elbow: 30},
     left_hand: {at: [0.22, -0.4, 0.06], from: neck, palm: back, fingers: in, elbow: [-0.3, -0.5, 1], shape: flat}}
  # Each cough is quick to come, and slow to be got over.
  - {time: 0.52, ease: stop, hip: [-0.05, 0.965], lean: 10, curl: 26, nod: 6, shoulders: [12, 4], mouth: 0.7,
     eyes_shut: 1}
  - {time: 0.78, like: 0.42}
  - {time: 1.05, lean: -1, curl: -3, mouth: 0, eyes_shut: 0,
     hands: {at: [0.42, -0.56, 0.08], roll: 0, wrist: 0, wag: 0, shape: relaxed}}
  - {time: 1.35, like: 0}
