# Throws both arms up, and bounces.
version: 2
mood: happy
loop: [0.55, 1.07]
repeat: 2
lag: {head: 0.06, hands: 0.05}
keys:
  - {time: 0, hip: [0, 1], lean: 0, tilt: 0, curl: 0, bend: 0, nod: 0, mouth: 0, brows: 0, shoulders: [0, 0],
     hands: {at: [0.08, -0.97, 0.1], roll: 0, close: 0}}
  # Coiled, with the fists pulled in.
  - {time: 0.24, hip: [-0.07, 0.87], lean: 16, curl: 24, nod: 10, shoulders: [10, 0], mouth: 0,
     hands: {at: [0.4, -0.36, 0.08], shape: fist}}
  - {time: 0.55, hip: [0.04, 1], lean: -7, tilt: 2, curl: -24, bend: 4, nod: -20, shoulders: [-6, 26], mouth: 1,
     brows: 0.8, right_hand: {at: [0.22, 0.76, 0.58], palm: ahead, close: 75},
     left_hand: {at: [0, 0.76, 0.62], palm: ahead, close: -65}}
  - {time: 0.82, hip: [-0.02, 0.91], lean: 1, tilt: -2, curl: -4, bend: -4, nod: -6, shoulders: [0, 10], mouth: 0.6,
     right_hand: {at: [0.38, 0.36, 0.48], palm: ahead}, left_hand: {at: [0, 0.3, 0.64], palm: ahead}}
  - {time: 1.07, like: 0.55}
  - {time: 1.35, hip: [-0.01, 0.96], lean: 3, curl: 6, mouth: 0.2, shoulders: [2, -3],
     right_hand: {at: [0.45, -0.3, 0.3], roll: 0, shape: relaxed},
     left_hand: {at: [0.36, -0.1, 0.42], roll: 0, shape: relaxed}}
  - {time: 1.7, like: 0}
