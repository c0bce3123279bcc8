# Makes a ring of finger and thumb: just right.
version: 2
loop: [0.62, 1.3]
lag: {head: 0.07, hands: 0.05}
spares: left
keys:
  - {time: 0, hip: [0, 1], hip_tilt: 0, lean: 0, tilt: 0, curl: 0, bend: 0, nod: 0, head_tilt: 0, shoulders: [0, 0],
     brows: 0, smile: 0, eyes_shut: 0, right_hand: {at: [0.08, -0.97, 0.1], wag: 0, open: 0},
     left_hand: [0.08, -0.97, 0.1]}
  # The ring is made near the lips, as if tasting, and set out with a small, exact push.
  - {time: 0.32, hip: [0, 0.99], lean: -3, curl: 6, nod: 6, right_shoulder: [-4, 9], smile: 0.3, eyes_shut: 0.9,
     right_hand: {at: [0.38, 0, 0.08], wag: 0, open: 35, shape: ok}}
  - {time: 0.62, ease: overshoot, hip: [0.02, 1, 0.04], hip_tilt: -5, lean: 3, tilt: -5, curl: -10, bend: -5, nod: -7,
     head_tilt: -6, right_shoulder: [9, 6], left_shoulder: [-7, 0], brows: 0.7, smile: 0.9, eyes_shut: 0.2,
     right_hand: {at: [0.64, 0.14, 0.12], wag: 18, open: 68}, left_hand: [-0.2, -0.88, 0.22]}
  - {time: 0.95, nod: -1, head_tilt: -9, right_hand: [0.66, 0.11, 0.12]}
  - {time: 1.3, like: 0.62}
  - {time: 1.53, right_hand: {at: [0.48, -0.5, 0.12], shape: relaxed}}
  - {time: 1.8, like: 0}
