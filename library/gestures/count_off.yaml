# Counts one, two, three on the fingers.
version: 2
lag: {head: 0.06, hands: 0.04}
keys:
  - {time: 0, hip: [0, 1], lean: 0, tilt: 0, curl: 0, bend: 0, nod: 0, head_turn: 0, head_tilt: 0, shoulders: [0, 0],
     brows: 0, smile: 0, right_hand: {at: [0.08, -0.97, 0.1], wag: 0, open: 0}, left_hand: [0.08, -0.97, 0.1]}
  # Each number is drawn back in a fist and thrown out, further than the one before.
  - {time: 0.34, hip: [0, 1, 0.01], lean: -3, curl: -5, nod: -4, head_turn: -10, right_shoulder: [-4, 7], brows: 0.3,
     right_hand: {at: [0.42, 0, 0.12], wag: 10, open: 60, shape: fist}}
  - {time: 0.42, right_hand: {shape: point}}
  - {time: 0.52, hip: [0.01, 0.995, -0.01], lean: 3, tilt: -1, curl: 3, nod: 5, head_tilt: -3, right_shoulder: [5, 3],
     brows: 0.6, right_hand: {at: [0.6, 0.02, 0.12], wag: 30}, left_hand: [0, -0.92, 0.16]}
  - {time: 0.85, lean: 2, nod: 1, right_hand: {at: [0.58, 0.04, 0.12], wag: 28}}
  - {time: 1.04, lean: -3, curl: -5, nod: -5, brows: 0.3, right_hand: {at: [0.44, 0.1, 0.12], wag: 10, shape: fist}}
  - {time: 1.1, right_hand: {shape: peace}}
  - {time: 1.2, hip: [0.02, 0.99, -0.02], lean: 5, tilt: -3, curl: 4, nod: 5, head_tilt: 4, right_shoulder: [8, 6],
     brows: 0.7, right_hand: {at: [0.63, 0.16, 0.12], wag: 25}}
  - {time: 1.53, lean: 4, nod: 0, right_hand: {at: [0.61, 0.18, 0.12], wag: 22}, left_hand: [-0.08, -0.9, 0.2]}
  - {time: 1.76, hip: [-0.01, 1, 0], lean: -6, curl: -9, bend: 4, nod: -7, brows: 0.4, smile: 0,
     right_hand: {at: [0.44, 0.2, 0.12], wag: 5, shape: fist}}
  # The ring of the thumb and the first finger leaves three standing.
  - {time: 1.83, right_hand: {shape: ok}}
  - {time: 1.94, hip: [0.04, 0.985, -0.04], lean: 8, tilt: -5, curl: 4, bend: -4, nod: 2, head_tilt: -6,
     right_shoulder: [12, 10], left_shoulder: [-7, 0], brows: 1, smile: 0.6,
     right_hand: {at: [0.68, 0.34, 0.12], wag: 22}, left_hand: [-0.24, -0.86, 0.24]}
  - {time: 2.45, lean: 6, tilt: -4, nod: -3, head_turn: -8, smile: 0.6,
     right_hand: {at: [0.65, 0.33, 0.12], wag: 20, open: 60}}
  - {time: 2.72, right_hand: {at: [0.5, -0.45, 0.12], shape: relaxed}}
  - {time: 3, like: 0}
