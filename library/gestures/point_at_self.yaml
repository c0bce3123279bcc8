# Jerks a thumb at the chest: me.
version: 2
loop: [0.62, 1.35]
lag: {head: 0.08, hands: 0.05}
spares: left
keys:
  - {time: 0, hip: [0, 1], lean: 0, tilt: 0, curl: 0, bend: 0, nod: 0, head_tilt: 0, shoulders: [0, 0], brows: 0,
     smile: 0, right_hand: {at: [0.08, -0.97, 0.1], wag: 0, open: 0}, left_hand: [0.08, -0.97, 0.1]}
  # The hand goes out, so that it has some way to come back. The chest swells to meet it.
  - {time: 0.3, hip: [-0.01, 0.99], lean: 3, curl: 8, nod: 7, right_shoulder: [7, 3],
     right_hand: {at: [0.68, -0.32, 0.1], wag: 10, open: 45, shape: thumbs_up}}
  - {time: 0.62, ease: overshoot, hip: [0.03, 1, -0.03], lean: -5, tilt: 2, curl: -18, bend: 5, nod: 4, head_tilt: 7,
     right_shoulder: [-6, 6], left_shoulder: [-9, 4], brows: 0.9, smile: 0.6,
     right_hand: {at: [0.33, -0.36, 0.04], wag: 62, open: 55}, left_hand: [-0.22, -0.88, 0.2]}
  # And again, in case anyone missed it.
  - {time: 0.86, curl: -14, nod: 0, right_hand: {at: [0.46, -0.34, 0.05], wag: 45}}
  - {time: 1, lean: -6, curl: -21, nod: 6, head_tilt: 10, right_hand: {at: [0.31, -0.36, 0.04], wag: 65}}
  - {time: 1.35, like: 0.62}
  - {time: 1.58, curl: 2, right_hand: {at: [0.36, -0.74, 0.1], wag: 10, shape: relaxed}}
  - {time: 1.85, like: 0}
