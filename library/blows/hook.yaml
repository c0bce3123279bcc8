# A wide swing of the back hand, with the whole body behind it.
version: 2
action: punch
push: [1.15, 0.3]
rise: -12
moment: 0.34
link: 0.57
chain: 0.39
lunge: {from: 0.1, to: 0.33, usual: 0.15}
keys:
  - {time: 0}
  - {time: 0.17, ease: stop, hip: [-0.1, 0.78], lean: -8, curl: 6, twist: -56, hip_turn: -34, head_turn: 58,
     left_hand: [0.5, 0.05, 0.7], right_hand: {at: [0.16, 0.1, 0.66], elbow: 50, roll: -20}, right_foot: {pitch: -6}}
  - {time: 0.33, hip: [0.2, 0.78], lean: 22, curl: 10, twist: 40, hip_turn: 24, head_turn: -36, nod: -10, mouth: 0.5,
     right_hand: {at: [0.6, 0.38, 0.54], from: target, elbow: 105, roll: -40}, left_hand: [0.05, -0.45, 0.2],
     right_foot: {pitch: -55, turn: 4}}
  - {time: 0.37, right_hand: {at: [0.66, 0.36, 0.36], from: target}}
  - {time: 0.48, ease: stop, hip: [0.22, 0.72], lean: 30, curl: 24, twist: 78, head_turn: -60, nod: -16,
     right_hand: {at: [0.6, 0, -0.15], elbow: 70}, left_hand: [-0.15, -0.5, 0.3]}
  - {time: 0.74, like: 0}
