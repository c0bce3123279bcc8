# Peers at the gap between the hands, to show how small it was.
version: 2
loop: [0.95, 1.65]
lag: {head: 0.08, hands: 0.04}
keys:
  - {time: 0, hip: [0, 1], lean: 0, tilt: 0, curl: 0, nod: 0, head_turn: 0, head_tilt: 0, shoulders: [0, 0], brows: 0,
     smile: 0, eyes_shut: 0, hands: {at: [0.08, -0.97, 0.1], roll: 0, wrist: 0, wag: 0, elbow: 0},
     right_hand: {open: 0}}
  # It starts large, with one hand over the other, and the whole body shrinks with it.
  - {time: 0.42, ease: stop, hip: [0.01, 1], lean: -4, curl: -8, nod: 0, shoulders: [-3, 4], brows: 0.5, eyes_shut: 0,
     right_hand: {at: [0.66, 0.22, 0], palm: down, fingers: ahead, open: 35, shape: flat},
     left_hand: {at: [0, -0.8, 0], from: other_hand, palm: up, fingers: ahead, shape: flat}}
  - {time: 0.95, ease: stop, hip: [-0.06, 0.96, 0.02], lean: 10, tilt: -4, curl: 20, nod: -8, head_turn: -12,
     head_tilt: -10, shoulders: [12, 16], brows: -0.5, smile: 0.3, eyes_shut: 0.6,
     right_hand: {at: [0.64, 0.08, -0.1], palm: down, fingers: [1, 0.2], elbow: 15, open: 42},
     left_hand: {at: [-0.04, -0.31, 0.06], from: other_hand, palm: up, fingers: [1, 0.2]}}
  - {time: 1.3, lean: 12, curl: 23, head_tilt: -14, eyes_shut: 0.7,
     left_hand: {at: [-0.04, -0.24, 0.06], from: other_hand}}
  - {time: 1.65, like: 0.95}
  - {time: 1.98, hip: [0, 1], lean: 0, curl: -2, eyes_shut: 0, hands: {roll: 0, wrist: 0, wag: 0, shape: relaxed},
     right_hand: [0.5, -0.52, 0.1], left_hand: [0.46, -0.62, 0]}
  - {time: 2.3, like: 0}
