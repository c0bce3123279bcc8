# Holds a vessel at the aim, and tips it. The stream runs for as long as the loop.
version: 2
moment: 0.65
loop: [1.0, 2.0]
spares: left
lag: {head: 0.06}
keys:
  - {time: 0, lean: 0, curl: 0, tilt: 0, twist: 0, nod: 0, head_tilt: 0, right_shoulder: [0, 0], brows: 0,
     right_hand: {at: [0.54, -0.5, 0.05], elbow: 4, wag: 0, shape: grip}, left_hand: [0.08, -0.97, 0.1]}
  - {time: 0.2, lean: -2, nod: 12, right_hand: {at: [0.5, -0.36, 0.06]}}
  - {time: 0.6, lean: 3, curl: 6, twist: 10, nod: 14, right_shoulder: [6, 4],
     right_hand: {at: [0.8, -0.3], from: target, elbow: 15, wag: 0}}
  # The elbow rises as the wrist turns over, and the free arm goes back for balance.
  - {time: 1.0, lean: 5, curl: 10, tilt: 3, twist: 14, nod: 16, head_tilt: 5, right_shoulder: [8, 14], brows: 0.4,
     right_hand: {at: [0.8, -0.3], from: target, elbow: 55, wag: -30}, left_hand: [-0.2, -0.9, 0.2]}
  - {time: 1.5, lean: 6, nod: 18, right_hand: {elbow: 62}}
  - {time: 2.0, like: 1.0}
  - {time: 2.35, lean: 2, curl: 2, tilt: 0, nod: 8, head_tilt: 0, right_shoulder: [5, 4],
     right_hand: {at: [0.8, -0.3], from: target, elbow: 12, wag: 4}}
  - {time: 2.9, like: 0}
