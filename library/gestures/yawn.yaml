# Yawns behind a hand.
version: 2
mood: tired
loop: [0.95, 1.55]
lag: {head: 0.08, hands: 0.06}
spares: left
keys:
  - {time: 0, hip: [0, 1], lean: 0, tilt: 0, curl: 0, bend: 0, nod: 0, mouth: 0, eyes_shut: 0, shoulders: [0, 0],
     hands: {at: [0.08, -0.97, 0.1], elbow: 0, roll: 0, wrist: 0, wag: 0, close: 0}}
  - {time: 0.3, hip: [0, 0.985], lean: 2, curl: 12, nod: 8, mouth: 0.2, eyes_shut: 0.5, left_hand: [0.3, -0.66, 0.15]}
  # The other arm stretches, while the hand pats the mouth.
  - {time: 0.95, hip: [0.06, 1], lean: -10, tilt: -3, curl: -22, bend: -8, nod: -20, shoulders: [-6, 22], mouth: 1,
     eyes_shut: 1,
     right_hand: {at: [1.3, -0.55, 0.1], from: head, palm: back, fingers: [0, 0.7, -1], elbow: 35, shape: flat},
     left_hand: {at: [-0.1, 0.5, 0.68], wrist: 30, close: -55, shape: fist}}
  - {time: 1.1, right_hand: {at: [1.7, -0.55, 0.1], from: head}}
  - {time: 1.25, lean: -12, curl: -26, nod: -24, right_hand: {at: [1.3, -0.55, 0.1], from: head},
     left_hand: [-0.16, 0.62, 0.66]}
  - {time: 1.4, right_hand: {at: [1.7, -0.55, 0.1], from: head}}
  - {time: 1.55, like: 0.95}
  - {time: 2.05, hip: [-0.01, 0.975], lean: 4, tilt: 0, curl: 20, bend: 0, nod: 10, shoulders: [6, -8], mouth: 0,
     eyes_shut: 0.6, hands: {at: [0.25, -0.85, 0.16], roll: 0, wrist: 0, wag: 0, shape: relaxed}}
  - {time: 2.45, like: 0}
