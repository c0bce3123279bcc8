# Draws back what it holds, and cuts across at the head.
version: 2
action: swing
push: [3.0, 1.3]
rise: 10
moment: 0.38
until: 0.46
link: 0.58
chain: 0.46
lunge: {from: 0.14, to: 0.36, usual: 0.15}
keys:
  - {time: 0, right_hand: {at: [0.46, -0.64, 0.12], wag: 14, roll: 14, elbow: 0, shape: fist}}
  - {time: 0.2, ease: stop, hip: [-0.12, 0.76], lean: -8, curl: 6, twist: -60, hip_turn: -32, head_turn: 56,
     right_hand: {at: [0.1, 0.25, 0.62], wag: 25, roll: 20}, left_hand: [0.5, 0, 0.72], right_foot: {pitch: -6}}
  - {time: 0.3, twist: -10, right_hand: {at: [0.55, 0.35, 0.55], wag: 0, roll: 40}}
  - {time: 0.38, hip: [0.2, 0.75], lean: 20, curl: 6, twist: 38, hip_turn: 22, head_turn: -34, nod: -10, mouth: 0.6,
     right_hand: {at: [0.73, 0.38, 0.57], from: target, wag: -75, roll: 50}, left_hand: [-0.3, -0.55, 0.3],
     right_foot: {pitch: -55, turn: 4}}
  - {time: 0.54, ease: stop, hip: [0.22, 0.7], lean: 32, curl: 20, twist: 70, head_turn: -60, nod: -18,
     right_hand: {at: [0.9, -0.2, 0], wag: -65, roll: 50}, left_hand: [-0.5, -0.5, 0.4]}
  - {time: 0.84, like: 0}
