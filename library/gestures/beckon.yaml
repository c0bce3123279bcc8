# Waves someone over.
version: 2
loop: [0.45, 1]
repeat: 2
lag: {head: 0.07, arms: 0.02, hands: 0.07}
spares: left
keys:
  - {time: 0, hip: [0, 1], lean: 0, tilt: 0, curl: 0, bend: 0, nod: 0, head_tilt: 0, right_shoulder: [0, 0], brows: 0,
     smile: 0, right_hand: {at: [0.08, -0.97, 0.1], roll: 0, wrist: 0, open: 0}, left_hand: [0.08, -0.97, 0.1]}
  - {time: 0.17, hip: [-0.01, 0.99], lean: -2, nod: 3, right_hand: {at: [0.36, -0.62, 0.12], roll: 30, shape: flat}}
  # It reaches out slowly, as if to take hold of them, and hauls them in fast.
  - {time: 0.45, hip: [0.03, 0.99, -0.03], lean: 9, tilt: -5, curl: 7, bend: -6, nod: -9, head_tilt: -3,
     right_shoulder: [12, 2], brows: 0.7, smile: 0.5,
     right_hand: {at: [0.92, -0.05, 0.1], roll: 65, wrist: -15, open: 60}, left_hand: [-0.02, -0.94, 0.16]}
  - {time: 0.67, hip: [0, 1, -0.01], lean: -5, tilt: 4, curl: -8, bend: 8, nod: -4, head_tilt: 9,
     right_shoulder: [-6, 9], smile: 0.8, right_hand: {at: [0.44, 0.14, 0.1], roll: 70, wrist: 45},
     left_hand: [-0.1, -0.92, 0.2]}
  - {time: 1, like: 0.45}
  - {time: 1.18, lean: -3, tilt: 2, curl: -4, bend: 4, head_tilt: 5, right_hand: {at: [0.48, -0.12, 0.1], wrist: 30}}
  - {time: 1.55, like: 0, right_hand: {shape: relaxed}}
