# Gives a thumbs-up.
version: 2
mood: happy
loop: [0.58, 1.2]
lag: {head: 0.07, hands: 0.04}
spares: left
keys:
  - {time: 0, hip: [0, 1], hip_tilt: 0, lean: 0, tilt: 0, curl: 0, bend: 0, nod: 0, head_tilt: 0, shoulders: [0, 0],
     brows: 0, right_hand: {at: [0.08, -0.97, 0.1], wag: 0, open: 0}, left_hand: [0.08, -0.97, 0.1]}
  # The fist is pulled in, and the thumb comes up as it is punched out.
  - {time: 0.24, hip: [-0.01, 0.98], lean: 4, curl: 9, bend: -4, nod: 7, right_shoulder: [-8, 5],
     right_hand: {at: [0.34, -0.3, 0.1], wag: 10, open: 25, shape: fist}}
  - {time: 0.34, right_hand: {shape: thumbs_up}}
  - {time: 0.58, ease: overshoot, hip: [0.03, 1, -0.04], hip_tilt: 4, lean: -6, tilt: 5, curl: -10, bend: 7, nod: 3,
     head_tilt: 7, right_shoulder: [12, 8], left_shoulder: [-8, -2], brows: 0.6,
     right_hand: {at: [0.78, -0.12, 0.1], wag: -30, open: 62}, left_hand: {at: [-0.16, -0.84, 0.24], shape: fist}}
  - {time: 0.88, nod: 8, head_tilt: 9, right_hand: [0.8, -0.16, 0.1]}
  - {time: 1.2, like: 0.58}
  - {time: 1.42, curl: 2, right_hand: {at: [0.46, -0.64, 0.1], shape: relaxed}, left_hand: {shape: relaxed}}
  - {time: 1.68, like: 0}
