# Holds a pen to the aim, for as long as it draws.
version: 2
moment: 0.5
loop: [0.5, 2.5]
spares: left
lag: {head: 0.05}
keys:
  - {time: 0, lean: 0, curl: 0, twist: 0, head_tilt: 0, right_shoulder: [0, 0],
     right_hand: {at: [0.2, -0.88, 0.1], roll: 0, wrist: 0}, left_hand: [0.08, -0.97, 0.1]}
  - {time: 0.2, lean: -2, twist: -4, right_hand: {at: [0.42, -0.45, 0.12], wrist: 10, shape: grip}}
  - {time: 0.5, ease: stop, lean: 2, curl: 4, twist: 8, head_tilt: 4, right_shoulder: [6, 3],
     right_hand: {at: [0.7, -0.1], from: target, roll: -20, wrist: -10}, left_hand: [-0.14, -0.9, 0.2]}
  - {time: 1.5, lean: 1, twist: 6, head_tilt: -3}
  - {time: 2.5, like: 0.5, ease: stop}
  - {time: 2.9, like: 0, right_hand: {at: [0.3, -0.8, 0.1], shape: relaxed}}
