# Points to the sky and across to the floor, with a hand on the hip.
version: 2
mood: happy
loop: [0.55, 1.55]
repeat: 3
lag: {head: 0.05, hands: 0.04}
keys:
  - {time: 0, hip: [0, 1], hip_tilt: 0, lean: 0, tilt: 0, curl: 0, bend: 0, twist: 0, nod: 0, head_turn: 0, mouth: 0,
     right_shoulder: [0, 0], hands: {at: [0.08, -0.97, 0.1], elbow: 0, wrist: 0, close: 0}}
  - {time: 0.22, hip: [-0.02, 0.93, 0.03], lean: 6, curl: 12, right_hand: {at: [0.4, -0.4, 0], shape: point}}
  - {time: 0.55, ease: stop, hip: [0.03, 0.99, -0.11], hip_tilt: 10, lean: -4, tilt: 7, curl: -14, bend: 10, twist: -8,
     nod: -14, head_turn: -22, right_shoulder: [-4, 22], mouth: 0.5, right_hand: {at: [0.25, 0.76, 0.6], close: 35},
     left_hand: {at: [0, 0.2, 0.2], from: hip, elbow: [-0.55, 0, 1], wrist: 35, shape: fist}}
  - {time: 0.8, hip: [0, 0.89, 0], right_hand: [0.42, -0.08, 0.1]}
  - {time: 1.05, ease: stop, hip: [-0.04, 0.95, 0.11], hip_tilt: -10, lean: 10, tilt: -4, curl: 14, bend: -8, twist: 22,
     nod: 12, head_turn: 6, right_shoulder: [14, -2], mouth: 0, right_hand: [0.52, -0.74, -0.36]}
  - {time: 1.3, like: 0.8}
  - {time: 1.55, like: 0.55}
  - {time: 1.85, right_hand: {at: [0.4, -0.35, 0.3], shape: relaxed},
     left_hand: {at: [0.1, -0.85, 0.25], shape: relaxed}}
  - {time: 2.15, like: 0}
