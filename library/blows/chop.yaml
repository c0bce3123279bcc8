# Raises what it holds, and brings it down on the head.
version: 2
action: swing
push: [3.0, 0.6]
rise: 12
moment: 0.42
until: 0.5
link: 0.62
chain: 0.5
lunge: {from: 0.16, to: 0.4, usual: 0.15}
keys:
  - {time: 0, right_hand: {at: [0.46, -0.64, 0.12], wag: 14, roll: 14, elbow: 0, shape: fist}}
  - {time: 0.24, ease: stop, hip: [-0.1, 0.86], lean: -14, curl: -14, twist: -25, head_turn: 22, nod: 10,
     right_hand: {at: [0.1, 0.75, 0.35], wag: 10, roll: 0}, left_hand: [0.8, -0.1, 0.35], right_foot: {pitch: -6}}
  - {time: 0.34, lean: 4, right_hand: {at: [0.55, 0.7, 0.3], wag: -10}}
  - {time: 0.42, hip: [0.2, 0.76], lean: 20, curl: 10, twist: 25, hip_turn: 18, head_turn: -22, nod: -10, mouth: 0.7,
     right_hand: {at: [0.82, 0.42, 0.4], from: target, wag: -75}, left_hand: [-0.3, -0.6, 0.3],
     right_foot: {pitch: -55, turn: 4}}
  - {time: 0.56, ease: stop, hip: [0.22, 0.64], lean: 40, curl: 26, nod: -24,
     right_hand: {at: [0.88, -0.1, 0.3], wag: -60}, left_hand: [-0.6, -0.45, 0.35]}
  - {time: 0.88, like: 0}
