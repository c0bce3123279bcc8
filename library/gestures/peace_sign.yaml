# Holds up two fingers in a V, as for a photograph.
version: 2
mood: happy
loop: [0.6, 1.35]
lag: {head: 0.08, hands: 0.05}
spares: left
keys:
  - {time: 0, hip: [0, 1], hip_tilt: 0, lean: 0, tilt: 0, curl: 0, bend: 0, nod: 0, head_tilt: 0, shoulders: [0, 0],
     brows: 0, hands: {at: [0.08, -0.97, 0.1], wrist: 0}, right_hand: {wag: 0, open: 0}}
  # A dip the other way, and then the hip pops out.
  - {time: 0.22, hip: [0, 0.975, -0.02], lean: 3, tilt: 2, curl: 8, bend: 4, nod: 6, head_tilt: 4,
     right_hand: {at: [0.38, -0.34, 0.06], open: 20, shape: fist}, left_hand: [0.1, -0.8, 0.26]}
  - {time: 0.34, right_hand: {shape: peace}}
  - {time: 0.6, ease: overshoot, hip: [0.02, 1, 0.06], hip_tilt: -7, lean: -4, tilt: -6, curl: -10, bend: -9, nod: -2,
     head_tilt: -8, right_shoulder: [4, 12], left_shoulder: [-7, 3], brows: 0.6,
     right_hand: {at: [0.62, 0.32, 0.14], wag: 5, open: 68},
     left_hand: {at: [0.1, 0.18, 0.19], from: hip, elbow: [-0.7, 0, 1], wrist: 5, shape: fist}}
  - {time: 0.98, bend: -12, head_tilt: -12, right_hand: {at: [0.6, 0.36, 0.14], wag: 15}}
  - {time: 1.35, like: 0.6}
  - {time: 1.6, right_hand: {at: [0.5, -0.42, 0.12], shape: relaxed},
     left_hand: {at: [0.08, -0.88, 0.2], shape: relaxed}}
  - {time: 1.88, like: 0}
