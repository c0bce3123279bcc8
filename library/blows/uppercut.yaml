# Sinks, and drives the back hand up under the chin.
version: 2
action: punch
push: [0.7, 1.05]
rise: 32
moment: 0.3
link: 0.5
chain: 0.35
lunge: {from: 0.03, to: 0.26, usual: 0.15}
keys:
  - {time: 0}
  - {time: 0.15, ease: stop, hip: [0, 0.6], lean: 30, curl: 24, twist: -46, head_turn: 42, nod: -22,
     left_hand: [0.5, 0.2, 0.3], right_hand: {at: [0.1, -0.68, 0.22], roll: 60}, right_foot: {pitch: -30}}
  - {time: 0.29, hip: [0.22, 0.84], lean: 8, curl: -4, twist: 40, hip_turn: 22, head_turn: -36, nod: -8, mouth: 0.6,
     right_hand: {at: [0.66, 0.05, 0.45], from: target, roll: 80}, left_hand: [0.1, -0.5, 0.15],
     right_foot: {pitch: -55, turn: 4}}
  - {time: 0.32, right_hand: {at: [0.66, 0.12, 0.45], from: target}}
  - {time: 0.44, ease: stop, hip: [0.27, 0.9], lean: -6, curl: -20, twist: 58, nod: -12,
     right_hand: [0.3, 0.8, 0.42], left_hand: [-0.2, -0.66, 0.25], right_foot: {pitch: -65}}
  - {time: 0.72, like: 0}
