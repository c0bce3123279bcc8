# Spreads the arms to show how big it was.
version: 2
loop: [0.85, 1.55]
lag: {head: 0.08, arms: 0.03, hands: 0.07}
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, bend: 0, nod: 0, head_tilt: 0, shoulders: [0, 0], brows: 0, mouth: 0,
     smile: 0, hands: {at: [0.08, -0.97, 0.1], roll: 0, wrist: 0, wag: 0, close: 0}}
  # It starts small, between the palms.
  - {time: 0.36, ease: stop, hip: [-0.02, 0.97], lean: 6, curl: 16, nod: 12, shoulders: [12, 3], brows: 0, mouth: 0,
     hands: {at: [0.52, -0.3, 0.12], from: neck, roll: 0, wrist: 0, wag: 0, close: 0, shape: flat}}
  # From the side, one arm goes ahead and the other back, so that the span still shows.
  - {time: 0.85, ease: overshoot, hip: [0.03, 1], lean: -6, curl: -16, bend: 3, nod: -4, head_tilt: 5,
     shoulders: [-8, 12], brows: 1, mouth: 0.5, smile: 0.5, hands: {wag: 50, wrist: 15, shape: spread},
     right_hand: {at: [0.16, 0.08, 0.88], close: -65}, left_hand: {at: [0.16, 0.12, 0.88], close: 60}}
  - {time: 1.2, curl: -19, nod: -7, head_tilt: 8, shoulders: [-11, 15], mouth: 0.3,
     right_hand: [0.13, 0.12, 0.93], left_hand: [0.13, 0.16, 0.92]}
  - {time: 1.55, like: 0.85}
  - {time: 1.83, hip: [0, 0.99], curl: 4, mouth: 0, hands: {wag: 0, close: 0, shape: relaxed},
     right_hand: [0.2, -0.72, 0.42], left_hand: [0.24, -0.6, 0.5]}
  - {time: 2.1, like: 0}
