# Lunges with the point of what it holds.
version: 2
action: swing
aims_at: chest
push: [2.6, 0.8]
rise: 5
moment: 0.3
link: 0.46
chain: 0.34
lunge: {from: 0.1, to: 0.29, usual: 0.2}
keys:
  - {time: 0, right_hand: {at: [0.46, -0.64, 0.12], wag: 14, roll: 14, elbow: 0, shape: fist}}
  - {time: 0.15, ease: stop, hip: [-0.12, 0.74], lean: 0, twist: -35, head_turn: 32,
     right_hand: {at: [0, -0.6, 0.1], wag: -45, roll: 0}, left_hand: [0.45, -0.25, 0.4], right_foot: {pitch: -6}}
  - {time: 0.29, ease: stop, hip: [0.24, 0.68], lean: 28, curl: 0, twist: 55, hip_turn: 24, head_turn: -50, nod: -18,
     mouth: 0.5, right_hand: {at: [0.54, 0.41, 0.74], from: target, wag: -74}, left_hand: [0, -0.6, 0.4],
     right_foot: {pitch: -58, turn: 4}}
  - {time: 0.37, like: 0.29, lean: 30, left_hand: [-0.3, -0.55, 0.6]}
  - {time: 0.66, like: 0}
