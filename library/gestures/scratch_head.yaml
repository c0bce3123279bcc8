# Scratches the head, puzzled.
version: 2
mood: confused
loop: [0.58, 0.84]
repeat: 3
lag: {head: 0.04, hands: 0.03}
spares: left
keys:
  - {time: 0, hip: [0, 1], hip_tilt: 0, lean: 0, tilt: 0, curl: 0, bend: 0, nod: 0, head_turn: 0, head_tilt: 0,
     shoulders: [0, 0], right_hand: {at: [0.08, -0.97, 0.1], roll: 0, wrist: 0},
     left_hand: [0.08, -0.97, 0.1]}
  - {time: 0.28, lean: -3, curl: -4, nod: -6, head_tilt: 4, right_hand: {at: [0.3, -0.1, 0.55], shape: grip}}
  # The head ducks under the hand, and the elbow stands well out from it.
  - {time: 0.58, hip: [0.01, 0.995, -0.04], hip_tilt: 5, lean: 1, tilt: 4, curl: 10, bend: 6, nod: 10, head_turn: 8,
     head_tilt: -9, right_shoulder: [-4, 18], left_shoulder: [3, -4],
     right_hand: {at: [-0.75, 0.65, 0.8], from: head, elbow: [-0.8, 0, 1], roll: 10, wrist: 25},
     left_hand: [0.02, -0.93, 0.2]}
  - {time: 0.71, nod: 11.5, head_tilt: -10.5, right_shoulder: [-4, 15],
     right_hand: {at: [-0.92, 0.28, 0.85], from: head, elbow: [-0.8, 0, 1], wrist: 50}}
  - {time: 0.84, like: 0.58}
  - {time: 1.15, nod: 2, head_tilt: 5, right_hand: {at: [0.3, -0.28, 0.5], wrist: 10, shape: relaxed}}
  - {time: 1.45, like: 0}
