# Peeks round a corner, and ducks back.
version: 2
loop: [0.55, 2.6]
lag: {head: 0.05, hands: 0.04}
spares: both
keys:
  - {time: 0, hip: [0, 1], hip_tilt: 0, lean: 0, tilt: 0, curl: 0, bend: 0, twist: 0, nod: 0, head_turn: 0,
     head_tilt: 0, shoulders: [0, 0], brows: 0, eyes_shut: 0,
     hands: {at: [0.08, -0.97, 0.1], elbow: 0, roll: 0, wrist: 0, wag: 0}}
  # Shrinks behind the corner, with both hands on it.
  - {time: 0.55, ease: stop, hip: [0, 0.94, -0.02], hip_tilt: 0, lean: -3, tilt: -4, curl: 14, bend: -3, twist: 0,
     nod: 2, head_turn: 0, head_tilt: 0, shoulders: [6, 18], brows: -0.3, eyes_shut: 0.2,
     right_hand: {at: [0.5, -0.28, -0.02], elbow: 8, roll: -70, wrist: -30, shape: grip},
     left_hand: {at: [0.52, -0.1, 0.06], elbow: 8, roll: -70, wrist: -30, shape: grip}}
  # The head creeps out, and the hips go the other way. The hands stay behind.
  - {time: 1.35, hip: [-0.12, 0.94, -0.08], hip_tilt: 6, lean: 27, tilt: 22, curl: 2, bend: 14, twist: -6, nod: -20,
     head_tilt: 8, shoulders: [0, 12], brows: 0.9, eyes_shut: 0,
     right_hand: {at: [0.42, -0.22, 0.14]}, left_hand: {at: [0.46, -0.08, -0.12]}}
  - {time: 1.6, ease: stop, head_turn: 16}
  - {time: 2, ease: stop, hip: [-0.13, 0.94, -0.09], hip_tilt: 6, lean: 30, tilt: 25, curl: 0, bend: 16, twist: -6,
     nod: -22, head_turn: -14, head_tilt: 10, shoulders: [0, 12], brows: 1, eyes_shut: 0,
     right_hand: {at: [0.4, -0.22, 0.16]}, left_hand: {at: [0.44, -0.08, -0.14]}}
  - {time: 2.34, like: 0.55, lean: -7, tilt: -8, shoulders: [6, 24], eyes_shut: 0.9}
  - {time: 2.6, like: 0.55}
  - {time: 2.9, hands: {at: [0.36, -0.62, 0.1], roll: -15, wrist: 0, shape: relaxed}}
  - {time: 3.25, like: 0}
