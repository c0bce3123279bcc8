# Rubs the hands together, with a plan in mind.
version: 2
mood: smug
loop: [0.55, 0.87]
repeat: 4
lag: {head: 0.06}
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, twist: 0, nod: 0, head_tilt: 0, brows: 0, smile: 0, shoulders: [0, 0],
     hands: {at: [0.08, -0.97, 0.1], elbow: 0, wag: 0}}
  - {time: 0.26, lean: -4, curl: -8, shoulders: [-5, 8], hands: {at: [0.42, -0.45, 0.28], shape: flat}}
  - {time: 0.55, hip: [-0.04, 0.96], lean: 8, curl: 26, twist: 4, nod: -16, head_tilt: 6, shoulders: [12, 22], smile: 1,
     brows: -0.6, left_hand: {at: [0.42, -0.3, 0.05], from: neck, elbow: 40, wag: 10},
     right_hand: {at: [0.1, 0.02, 0.05], from: other_hand, elbow: 40, wag: 10}}
  - {time: 0.71, twist: -4, head_tilt: 3, left_hand: {at: [0.52, -0.28, 0.05], from: neck},
     right_hand: {at: [-0.1, -0.02, 0.05], from: other_hand}}
  - {time: 0.87, like: 0.55}
  - {time: 1.15, hands: {at: [0.36, -0.68, 0.08], shape: relaxed}}
  - {time: 1.45, like: 0}
