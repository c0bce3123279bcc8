# Applauds.
version: 2
mood: happy
loop: [0.46, 0.78]
repeat: 4
lag: {head: 0.06, hands: 0.03}
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, nod: 0, head_tilt: 0, shoulders: [0, 0],
     hands: {at: [0.08, -0.97, 0.1], elbow: 0, roll: 0, wag: 0}}
  # The first clap is wound up further than the rest. The hands part up and down too, which shows from the side.
  - {time: 0.32, ease: stop, hip: [0.01, 1], lean: -5, curl: -10, nod: -5, head_tilt: 4, shoulders: [-6, 8],
     hands: {elbow: 30, wag: 15, shape: flat}, right_hand: {at: [0.42, 0.02, 0.56], from: neck, roll: -30},
     left_hand: {at: [0.52, -0.42, 0.52], from: neck, roll: 30}}
  # Linear, so that the hands meet at speed and bounce apart.
  - {time: 0.46, ease: linear, left_hand: {at: [0.52, -0.28, 0.04], from: neck},
     right_hand: {at: [0, 0.03, 0.05], from: other_hand}, hip: [0, 0.985], lean: 1, curl: 3, nod: 3, shoulders: [5, 3]}
  - {time: 0.65, hip: [0, 1], lean: -2, curl: -4, nod: -2, shoulders: [-2, 6],
     right_hand: {at: [0.46, -0.04, 0.42], from: neck}, left_hand: {at: [0.54, -0.38, 0.4], from: neck}}
  - {time: 0.78, like: 0.46, ease: linear, head_tilt: 4, hands: {elbow: 30, wag: 15}, right_hand: {roll: -30},
     left_hand: {roll: 30}}
  - {time: 0.95, hands: {at: [0.48, -0.5, 0.02], shape: relaxed}}
  - {time: 1.25, like: 0}
