# Pulls a fist down: yes!
version: 2
mood: happy
loop: [0.4, 1]
repeat: 2
lag: {head: 0.04, hands: 0.03}
spares: left
keys:
  - {time: 0, hip: [0, 1], lean: 0, tilt: 0, curl: 0, bend: 0, twist: 0, nod: 0, mouth: 0, eyes_shut: 0,
     right_shoulder: [0, 0], hands: {at: [0.08, -0.97, 0.1], roll: 0, open: 0}}
  # It reaches up for the moment, and all of the body pulls it down.
  - {time: 0.4, ease: stop, hip: [0.02, 1], lean: -5, tilt: 4, curl: -12, bend: 8, twist: 12, nod: -10,
     right_shoulder: [6, 20], mouth: 0.2, eyes_shut: 0,
     right_hand: {at: [0.6, 0.5, 0.22], roll: 60, shape: fist, open: 35},
     left_hand: {at: [-0.1, -0.86, 0.26], shape: fist}}
  - {time: 0.6, ease: stop, hip: [-0.07, 0.88], lean: 12, tilt: -6, curl: 28, bend: -12, twist: -18, nod: 2,
     right_shoulder: [-6, -4], mouth: 0.9, eyes_shut: 1, right_hand: {at: [0.34, -0.34, 0.08], roll: 80, open: 35},
     left_hand: [0.05, -0.72, 0.42]}
  - {time: 0.72, hip: [-0.06, 0.895], curl: 25, mouth: 0.8, eyes_shut: 1, right_hand: [0.38, -0.3, 0.08]}
  - {time: 1, like: 0.4, ease: stop, right_hand: {at: [0.6, 0.5, 0.22]}}
  - {time: 1.25, right_hand: {at: [0.52, -0.4, 0.15], shape: relaxed}, left_hand: {shape: relaxed}}
  - {time: 1.5, like: 0}
