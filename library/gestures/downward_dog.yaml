# Folds forward, and steps back into yoga's downward dog.
version: 2
seen_from: side
loop: [2.1, 4.3]
lag: {head: 0.1}
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, nod: 0, shoulders: [0, 0], feet: {at: [0, 0], pitch: 0},
     hands: {at: [0.08, -0.97, 0.1], roll: 0, wrist: 0}}
  - {time: 0.22, hip: [0.02, 1], lean: -4, curl: -10, nod: -8, hands: [0.2, -0.88, 0.3]}
  - {time: 0.56, hip: [-0.16, 0.9], lean: 52, curl: 6, nod: -14, hands: [0.88, -0.3, 0.22]}
  - {time: 0.92, hip: [-0.16, 0.66], lean: 90, curl: 34, nod: -12, feet: {at: [0, 0], pitch: 0},
     hands: {at: [0.39, 0, 0.2], from: ground, roll: -90, wrist: -75}}
  - {time: 1.12, hip: [-0.22, 0.7], right_foot: {at: [-0.6, 0.14], pitch: -45}}
  - {time: 1.32, hip: [-0.3, 0.66], lean: 92, curl: 18, left_foot: {at: [0, 0], pitch: -12},
     right_foot: {at: [-1.08, 0], pitch: -45}}
  - {time: 1.52, hip: [-0.38, 0.72], left_foot: {at: [-0.58, 0.13], pitch: -45}}
  - {time: 1.72, hip: [-0.45, 0.77], lean: 102, curl: 4, left_foot: {at: [-1.06, 0], pitch: -34}}
  # The hips go up and back until the arms and the spine are one line. The heels take turns to sink.
  # The lean suits a long torso and a big head. Any other figure leans on until its hands reach.
  - {time: 2.1, hip: [-0.55, 0.845], lean: 112, curl: -8, nod: -20, shoulders: [0, -12], left_foot: {pitch: -14},
     right_foot: {pitch: -2}, hands: {wrist: -45}}
  - {time: 3.2, hip: [-0.555, 0.845], lean: 114, curl: -14, nod: -18, left_foot: {pitch: -2}, right_foot: {pitch: -14}}
  - {time: 4.3, like: 2.1}
  - {time: 4.62, like: 1.72, nod: -20}
  - {time: 4.82, like: 1.52}
  - {time: 5.02, like: 1.32}
  - {time: 5.22, like: 1.12}
  - {time: 5.42, like: 0.92}
  # The spine rolls up, and the head comes last.
  - {time: 5.82, hip: [-0.12, 0.92], lean: 40, curl: 38, nod: 20, hands: {at: [0.6, -0.76, 0.1], roll: -20, wrist: 0}}
  - {time: 6.14, hip: [0.01, 1], lean: -2, curl: -5, nod: -3, shoulders: [-4, 5]}
  - {time: 6.35, like: 0}
