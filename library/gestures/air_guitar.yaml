# Plays a guitar that is not there.
version: 2
mood: happy
loop: [0.5, 1.7]
repeat: 2
lag: {head: 0.06, hands: 0.04}
keys:
  - {time: 0, hip: [0, 1], lean: 0, tilt: 0, curl: 0, bend: 0, twist: 0, nod: 0, head_turn: 0, mouth: 0, eyes_shut: 0,
     hands: {at: [0.08, -0.97, 0.1], elbow: 0, roll: 0, wrist: 0, close: 0}}
  - {time: 0.24, lean: -5, curl: -10, right_hand: {at: [0.42, -0.2, 0.25], shape: fist},
     left_hand: {at: [0.4, -0.5, 0.4], shape: grip}}
  # Two chords hunched over it, with the head banging.
  - {time: 0.5, hip: [-0.04, 0.88], lean: 12, tilt: -3, curl: 22, bend: -6, twist: 10, nod: 22, head_turn: 12,
     eyes_shut: 1, mouth: 0.2, right_hand: {at: [0.36, -0.76, -0.14], elbow: 55, roll: 0},
     left_hand: {at: [0.5, -0.24, 0.62], roll: 80, wrist: 30, close: 25}}
  - {time: 0.66, hip: [-0.02, 0.94], lean: 6, curl: 10, nod: -8, right_hand: [0.42, -0.46, -0.1]}
  - {time: 0.8, like: 0.5}
  # Then a high note, leaning right back.
  - {time: 1.08, hip: [0.1, 0.89], lean: -17, tilt: -7, curl: -24, bend: -12, twist: 14, nod: -18, head_turn: 0,
     mouth: 1, right_hand: [0.36, -0.62, -0.16], left_hand: [0.46, 0.14, 0.52]}
  - {time: 1.17, right_hand: [0.38, -0.54, -0.14]}
  - {time: 1.26, right_hand: [0.36, -0.64, -0.16]}
  - {time: 1.42, hip: [0.11, 0.88], lean: -19, curl: -27, nod: -22, mouth: 1, right_hand: [0.42, -0.4, -0.05],
     left_hand: [0.44, 0.2, 0.5]}
  - {time: 1.7, like: 0.5}
  - {time: 2.2, like: 0, hands: {shape: relaxed}}
