# Winds up, and slaps a palm that is raised ahead.
version: 2
moment: 0.7
spares: left
lag: {head: 0.04}
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, twist: 0, nod: 0, right_shoulder: [0, 0], smile: 0, mouth: 0, brows: 0,
     right_hand: {at: [0.12, -0.94, 0.1], wrist: 0, roll: 0, shape: flat}, left_hand: [0.08, -0.97, 0.1]}
  - {time: 0.22, hip: [-0.02, 0.97], smile: 0.6, brows: 0.6, right_hand: [0.5, -0.05, 0.2]}
  - {time: 0.48, ease: stop, hip: [-0.07, 0.93], lean: -9, curl: -10, twist: -24, nod: -8, right_shoulder: [-12, 14],
     right_hand: {at: [-0.02, 0.66, 0.36], fingers: [-0.3, 1, 0], palm: [1, 0.3, 0]}, left_hand: [0.35, -0.8, 0.2]}
  - {time: 0.7, ease: linear, hip: [0.07, 1], lean: 6, curl: -6, twist: 16, nod: -16, right_shoulder: [12, 24], smile: 1,
     mouth: 0.6, right_hand: {at: [0.55, 0.72, -0.1], fingers: [0.05, 1, 0], palm: [1, 0, 0]},
     left_hand: [-0.3, -0.86, 0.2]}
  - {time: 0.8, ease: stop, like: 0.7, lean: 7}
  # The slap throws the hand back a little, before it falls.
  - {time: 1.0, hip: [0, 0.96], lean: -2, curl: 2, twist: 4, nod: -4, right_shoulder: [2, 10], mouth: 0.3,
     right_hand: {at: [0.34, 0.5, 0.14], fingers: [-0.2, 1, 0], palm: [1, 0.2, 0], shape: spread}}
  - {time: 1.25, smile: 0.8, right_hand: {at: [0.48, -0.4, 0.14], wrist: 0, wag: 0, roll: 0, shape: relaxed}}
  - {time: 1.6, like: 0, right_hand: {shape: relaxed}}
