# Stretches both arms overhead, and sways.
version: 2
loop: [0.95, 2.55]
lag: {head: 0.1, arms: 0.06, hands: 0.08}
keys:
  - {time: 0, hip: [0, 1], lean: 0, tilt: 0, curl: 0, bend: 0, nod: 0, head_tilt: 0, mouth: 0, eyes_shut: 0,
     shoulders: [0, 0], hands: {at: [0.08, -0.97, 0.1], roll: 0, wrist: 0, close: 0}}
  # It curls up, and unrolls from the hips to the fingers.
  - {time: 0.35, hip: [-0.02, 0.96], lean: 4, curl: 20, nod: 14, shoulders: [10, 8], eyes_shut: 0.6,
     hands: {at: [0.34, -0.14, 0.16], shape: fist}}
  - {time: 0.95, hip: [0.05, 1], lean: -7, tilt: 0, curl: -26, bend: 0, nod: -14, head_tilt: 0, shoulders: [-6, 30],
     eyes_shut: 1, mouth: 0.3, hands: {at: [0.12, 0.88, 0.44], palm: ahead, wrist: -20, shape: spread},
     right_hand: {close: 80}, left_hand: {close: -80}}
  - {time: 1.4, ease: stop, hip: [0.04, 1, -0.09], tilt: 14, bend: 28, head_tilt: 6,
     right_hand: [0.14, 0.95, 0.26], left_hand: [0.05, 0.66, 0.58]}
  - {time: 2.1, ease: stop, hip: [0.04, 1, 0.09], tilt: -14, bend: -28, head_tilt: -6,
     left_hand: [0.05, 0.95, 0.3], right_hand: [0.14, 0.66, 0.58]}
  - {time: 2.55, like: 0.95}
  - {time: 2.95, hip: [0.02, 1], curl: -14, shoulders: [-12, 8], mouth: 0.1,
     hands: {at: [-0.15, 0.05, 0.95], roll: 0, shape: relaxed}}
  - {time: 3.25, hip: [0, 0.98], lean: 2, curl: 10, nod: 4, shoulders: [3, -6], eyes_shut: 0}
  - {time: 3.5, like: 0}
