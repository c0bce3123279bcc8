# From lying face down: push the chest up, rock back onto the knees, set a foot down, and stand up on it.
# Every key places both hands and both feet. One who is hurt stops in the loop, with the `target` hand on the sore spot.
version: 2
seen_from: side
travels: true
loop: [1.3, 1.95]
keys:
  - {time: 0, hip: [1.0, 0.03], lean: 88, curl: 0, nod: -12, hands: {at: [1.34, 0], from: ground},
     feet: {at: [-0.12, 0], pitch: -105}}
  - {time: 0.38, like: 0, hip: [0.9, 0.2], lean: 66, curl: -22, nod: 14, feet: {pitch: -95}}
  - {time: 0.72, like: 0, hip: [0.58, 0.47], lean: 80, curl: 28, nod: 22, feet: {pitch: -75}}
  - {time: 1.0, like: 0, hip: [0.52, 0.54], lean: 62, curl: 36, nod: 4,
     left_hand: {at: [0.66, -0.5], from: shoulder}, right_hand: {at: [0.74, -0.52], from: shoulder},
     left_foot: {pitch: -70}, right_foot: {at: [0.3, 0.06], pitch: -50}}
  - {time: 1.3, hip: [0.5, 0.47], lean: 30, curl: 28, nod: 14,
     left_hand: {at: [0.3, -0.82], from: target}, right_hand: [0.56, -0.48],
     left_foot: {at: [-0.12, 0], pitch: -70}, right_foot: {at: [0.86, 0], pitch: 0}}
  - {time: 1.62, like: 1.3, hip: [0.48, 0.46], lean: 37, curl: 42, nod: 36, right_hand: [0.55, -0.38]}
  - {time: 1.95, like: 1.3}
  - {time: 2.22, like: 1.3, hip: [0.64, 0.66], lean: 44, curl: 16, nod: -16, left_hand: {at: [0.32, -0.8], from: target},
     right_hand: [0.5, -0.6], left_foot: {pitch: -62}}
  - {time: 2.48, hip: [0.74, 0.92], lean: 22, curl: 14, nod: -10, left_hand: [0.4, -0.8], right_hand: [0.1, -0.92],
     left_foot: {at: [0.24, 0.09], pitch: -42}, right_foot: {at: [0.86, 0], pitch: 0}}
  - {time: 2.72, hip: [0.77, 0.985], lean: 3, curl: -4, nod: -3, left_hand: [0.16, -0.94], right_hand: [0, -0.96],
     left_foot: {at: [0.66, 0], pitch: 0}, right_foot: {at: [0.86, 0], pitch: 0}}
  - {time: 2.9, like: 2.72, hip: [0.76, 1], lean: 0, curl: 0, nod: 0, hands: [0.08, -0.97]}
