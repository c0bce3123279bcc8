# Balances on one leg in yoga's tree pose.
version: 2
seen_from: front
loop: [1.9, 4.1]
lag: {head: 0.1, arms: 0.04, hands: 0.06}
keys:
  - {time: 0, hip: [0, 1], tilt: 0, bend: 0, curl: 0, hip_tilt: 0, nod: 0, shoulders: [0, 0], smile: 0, eyes_shut: 0,
     left_foot: [0, 0], right_foot: {at: [0, 0], pitch: 0, turn: 6}, hands: {at: [0.08, -0.97, 0.1], elbow: 0, roll: 0}}
  # The weight goes over first, and the arms stay wide until the foot has its place on the thigh.
  - {time: 0.3, hip: [0, 0.985, 0.06], tilt: 2, nod: 12, right_foot: {at: [0, 0], pitch: -25, turn: 15}}
  - {time: 0.62, right_foot: {ankle: [0.08, 0.3, 0.14], pitch: -45, turn: 55}, left_hand: [0.1, -0.6, 0.72],
     right_hand: [0.1, -0.72, 0.6]}
  - {time: 1, hip: [0, 0.99, 0.07], tilt: -3, bend: -6, hip_tilt: 5, nod: 4, eyes_shut: 0,
     right_foot: {ankle: [0.03, 0.56, -0.01], pitch: -100, turn: 80}}
  - {time: 1.25, ease: stop, tilt: 1,
     hands: {at: [0.36, -0.3, 0.05], from: neck, elbow: 15, roll: 0, shape: flat}}
  # The palms meet at the chest, and the arms grow from there like branches.
  - {time: 1.9, hip: [0, 1, 0.06], tilt: -1, bend: -4, curl: -10, hip_tilt: 5, nod: -4, shoulders: [0, 18], smile: 0.4,
     eyes_shut: 0.8, right_foot: {ankle: [0.03, 0.56, -0.01], pitch: -100, turn: 80},
     hands: {at: [0.12, 0.82, 0.54], elbow: 0, roll: 0}}
  - {time: 2.6, hip: [0, 0.995, 0.045], tilt: 2, bend: 2, left_hand: [0.12, 0.8, 0.58]}
  - {time: 3.4, hip: [0, 1, 0.072], tilt: -2.5, bend: -7, curl: -13, right_hand: [0.12, 0.8, 0.58]}
  - {time: 4.1, like: 1.9}
  - {time: 4.5, eyes_shut: 0, right_foot: {ankle: [0.08, 0.3, 0.14], pitch: -45, turn: 55},
     hands: {at: [0.1, 0.2, 0.94], elbow: 0, roll: -20}}
  - {time: 4.8, like: 0.3, nod: 4, hands: {at: [0.1, -0.8, 0.5], shape: relaxed}}
  - {time: 5.1, like: 0}
