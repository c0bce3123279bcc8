# From lying face up: curl up onto the elbows, sit, draw the feet in, push off a hand into a squat, and stand.
# Every key places both hands and both feet. One who is hurt stops in the loop, with the `target` hand on the sore spot.
version: 2
seen_from: side
travels: true
loop: [0.75, 1.4]
keys:
  - {time: 0, hip: [0, 0.03], lean: -88, curl: 0, nod: 10, hands: {at: [-0.05, 0], from: ground},
     feet: {at: [0.97, 0], pitch: 60}}
  - {time: 0.38, hip: [0, 0.03], lean: -56, curl: 46, nod: 44, hands: {at: [-0.28, 0], from: ground},
     left_foot: {at: [0.92, 0], pitch: 45}, right_foot: {at: [0.74, 0], pitch: 15}}
  - {time: 0.75, hip: [0, 0.03], lean: -14, curl: 42, nod: 26,
     left_hand: {at: [0.62, -0.6], from: target}, right_hand: {at: [-0.28, 0], from: ground},
     left_foot: {at: [0.8, 0], pitch: 22}, right_foot: {at: [0.54, 0], pitch: 0}}
  - {time: 1.07, like: 0.75, lean: -9, curl: 56, nod: 48}
  - {time: 1.4, like: 0.75}
  - {time: 1.64, like: 0.75, hip: [0.02, 0.05], lean: -16, curl: 34, nod: 18,
     left_hand: {at: [0.7, -0.45], from: shoulder}, left_foot: {at: [0.34, 0], pitch: 0}}
  - {time: 1.88, like: 1.64, hip: [0.08, 0.24], lean: 24, curl: 48, nod: 4, left_hand: [0.88, -0.1],
     right_hand: {at: [-0.25, -0.92], from: shoulder}}
  - {time: 2.1, like: 1.88, hip: [0.17, 0.42], lean: 46, curl: 34, nod: -18, left_hand: [0.8, -0.3],
     right_hand: [0.48, -0.52]}
  - {time: 2.4, like: 1.88, hip: [0.28, 0.79], lean: 35, curl: 16, nod: -18, left_hand: [0.55, -0.7],
     right_hand: [0.36, -0.74]}
  - {time: 2.66, like: 1.88, hip: [0.43, 0.985], lean: 4, curl: -5, nod: -4, left_hand: [0.14, -0.95],
     right_hand: [0.02, -0.96]}
  - {time: 2.85, like: 1.88, hip: [0.44, 1], lean: 0, curl: 0, nod: 0, hands: [0.08, -0.97]}
