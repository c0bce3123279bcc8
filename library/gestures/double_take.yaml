# Glances, looks away, and snaps back to stare.
version: 2
loop: [1.5, 2]
lag: {arms: 0.03, hands: 0.06}
spares: both
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, twist: 0, nod: 0, head_turn: 0, head_tilt: 0, mouth: 0, eyes_shut: 0,
     brows: 0, smile: 0, shoulders: [0, 0], hands: {at: [0.08, -0.97, 0.1], wrist: 0}}
  # It turns idly away, and the pause there is the joke.
  - {time: 0.45, ease: stop, twist: -10, head_turn: -58, nod: 4, eyes_shut: 0.45, brows: 0, smile: 0.3}
  - {time: 0.85, hip: [0, 1], lean: 0, curl: 0, twist: -13, head_turn: -64, nod: 6, eyes_shut: 0.45, brows: 0,
     smile: 0.3, mouth: 0, shoulders: [0, 0], hands: [0.08, -0.97, 0.1]}
  - {time: 1, hip: [0, 0.95], lean: 3, curl: 14, twist: -16, head_turn: -66, nod: 14, eyes_shut: 1, brows: -0.6,
     smile: 0, shoulders: [6, 16], hands: {at: [0.2, -0.82, 0.14], shape: spread}}
  - {time: 1.22, hip: [-0.03, 1], lean: -10, curl: -16, twist: 5, head_turn: 10, nod: -4, eyes_shut: 0, brows: 1,
     mouth: 0.9, shoulders: [-6, 24], right_hand: {at: [0.36, -0.45, 0.45], wrist: -35},
     left_hand: {at: [0.1, -0.6, 0.52], wrist: -35}}
  - {time: 1.5, ease: overshoot, hip: [-0.08, 0.96], lean: 16, curl: 6, twist: 0, head_turn: 0, nod: -20, brows: 1,
     mouth: 0.6, shoulders: [0, 14], right_hand: {at: [-0.05, -0.78, 0.42], wrist: -35},
     left_hand: {at: [-0.24, -0.76, 0.42], wrist: -35}}
  - {time: 1.75, lean: 18, nod: -22, head_tilt: 4}
  - {time: 2, like: 1.5, head_tilt: 0}
  - {time: 2.5, like: 0, hands: {shape: relaxed}}
