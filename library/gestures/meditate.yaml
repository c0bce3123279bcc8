# Sits cross-legged with shut eyes, until told to stand or walk.
version: 2
posture: true
seen_from: front
loop: [2.3, 6.3]
lag: {head: 0.1, arms: 0.04, hands: 0.08}
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, nod: 0, shoulders: [0, 0], eyes_shut: 0, smile: 0, brows: 0,
     feet: {at: [0, 0], turn: 6, knee: 0}, hands: {at: [0.08, -0.97, 0.1], roll: 0, wrist: 0}}
  # The ankles cross, and the body sinks between the knees.
  - {time: 0.17, hip: [0, 0.98, 0.03], nod: 10, right_foot: [-0.1, 0.07, 0.06]}
  - {time: 0.34, hip: [-0.04, 0.96], lean: 6, left_foot: [0, 0], right_foot: {at: [-0.08, 0, 0], turn: 25}}
  - {time: 0.47, hip: [-0.08, 0.9], left_foot: [0.03, 0.04, 0.04]}
  - {time: 0.6, hip: [-0.13, 0.76], lean: 22, curl: 14, left_foot: {at: [0.03, 0, 0], turn: 25}, feet: {knee: 20},
     left_hand: [0.6, -0.5, 0.5], right_hand: [0.5, -0.6, 0.55]}
  - {time: 1, hip: [-0.34, 0.26], lean: 44, curl: 30, nod: -12, feet: {knee: 40}, hands: [0.75, -0.1, 0.5]}
  - {time: 1.26, hip: [-0.45, -0.02], lean: 18, curl: 30, nod: 6, shoulders: [8, -3], feet: {knee: 46}}
  # A breath in draws the spine up, and the hands float down with the breath out.
  - {time: 1.75, hip: [-0.45, -0.02], lean: -3, curl: -14, nod: -8, shoulders: [-6, 14], eyes_shut: 0.2, brows: 0.4,
     hands: {at: [0.3, -0.15, 0.68], roll: 70, wrist: 15, shape: ok}}
  - {time: 2.3, hip: [-0.45, -0.02], lean: 1, curl: 0, nod: 4, shoulders: [0, -3], eyes_shut: 1, smile: 0.35,
     brows: 0.2, feet: {turn: 25, knee: 48}, hands: {at: [0.36, 0.3, 0.6], from: hip, roll: 90, wrist: 20}}
  - {time: 4, lean: -1, curl: -9, nod: -3, shoulders: [-4, 6], brows: 0.4}
  - {time: 6.3, like: 2.3}
  - {time: 6.55, hip: [-0.45, -0.02], lean: -6, curl: 12, nod: 2, eyes_shut: 0, feet: {knee: 46},
     hands: {at: [0.4, -0.5, 0.45], roll: 0, wrist: 0, shape: relaxed}}
  - {time: 6.9, like: 1, lean: 46}
  - {time: 7.3, like: 0.6}
  - {time: 7.43, like: 0.47}
  - {time: 7.56, like: 0.34}
  - {time: 7.72, like: 0.17, nod: 0}
  - {time: 7.92, like: 0}
