# Presses a weight from the shoulders to overhead.
version: 2
loop: [0.65, 2.35]
repeat: 2
lag: {head: 0.06}
props: [dumbbell]
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, nod: 0, shoulders: [0, 0], brows: 0, mouth: 0,
     hands: {at: [0.08, -0.97, 0.1], elbow: back, roll: 0, wrist: 0, close: 0}}
  - {time: 0.18, hip: [-0.04, 0.95], lean: 8, curl: 4, hands: {at: [0.18, -0.94, 0.16], elbow: back, shape: fist}}
  - {time: 0.42, hip: [0.01, 1], lean: -3, hands: {at: [0.5, -0.25, 0.3], elbow: [-0.3, -1, 0.2]}}
  # From the side one arm goes ahead and one behind, so that neither hides the face.
  - {time: 0.65, hip: [0, 0.98], lean: -3, curl: -8, nod: -3, shoulders: [0, -3], brows: -0.3, mouth: 0,
     hands: {at: [0.14, 0.14, 0.46], elbow: [0.2, -1, 0.5], roll: -50, wrist: -20},
     left_hand: {close: 60}, right_hand: {close: -60}}
  # A dip of the knees starts the weight. It slows half way, where the right arm gets ahead, and then locks out.
  - {time: 0.82, hip: [-0.02, 0.92], lean: -1, hands: {at: [0.14, 0.1, 0.45], elbow: [0.2, -1, 0.5]}}
  - {time: 1.08, hip: [0.03, 1], lean: -6, curl: -14, nod: -12, brows: -0.9, mouth: 0.1,
     left_hand: {at: [0.06, 0.5, 0.56], elbow: [0.2, -0.6, 1]},
     right_hand: {at: [0.06, 0.56, 0.56], elbow: [0.2, -0.6, 1]}}
  - {time: 1.42, hip: [0, 1], lean: 0, curl: -8, nod: -2, shoulders: [0, 22], mouth: 0.45,
     hands: {at: [0.02, 0.89, 0.44], elbow: [0.2, -0.3, 1]}}
  - {time: 1.65, lean: -1, shoulders: [0, 18], mouth: 0.15, hands: {at: [0.03, 0.88, 0.45], elbow: [0.2, -0.3, 1]}}
  - {time: 2, lean: -4, nod: -8, hands: {at: [0.06, 0.5, 0.56], elbow: [0.2, -0.6, 1]}}
  - {time: 2.35, like: 0.65}
  - {time: 2.58, like: 0.42, hip: [0, 0.98]}
  - {time: 2.8, like: 0.18, hip: [-0.02, 0.97], lean: 4, hands: {shape: relaxed}}
  - {time: 3, like: 0}
