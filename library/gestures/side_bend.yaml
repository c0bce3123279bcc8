# Stretches to each side, with an arm over the head.
version: 2
seen_from: front
loop: [0.5, 4.1]
lag: {head: 0.1, arms: 0.04, hands: 0.08}
keys:
  - {time: 0, hip: [0, 1], tilt: 0, bend: 0, head_tilt: 0, shoulders: [0, 0], eyes_shut: 0, feet: [0, 0],
     hands: {at: [0.08, -0.97, 0.1], roll: 0, elbow: 0}}
  - {time: 0.12, hip: [0, 0.99, -0.03], left_foot: [0, 0.06, 0.2]}
  - {time: 0.25, hip: [0, 0.98, 0.03], left_foot: [0, 0, 0.3], right_foot: [0, 0]}
  - {time: 0.37, right_foot: [0, 0.06, 0.2]}
  - {time: 0.5, hip: [0, 0.96], tilt: 0, bend: 0, head_tilt: 0, shoulders: [0, 0], eyes_shut: 0, feet: [0, 0, 0.3],
     hands: {at: [0.08, -0.85, 0.35], roll: 0, elbow: 30, shape: flat}}
  # Up before over. The hips go the other way, which makes one bow from the foot to the fingers.
  - {time: 0.92, hip: [0, 0.98, -0.02], tilt: 4, bend: 6, right_shoulder: [0, 20],
     right_hand: {at: [0.08, 0.7, 0.68], roll: 0, elbow: 10}, left_hand: {at: [0.06, 0.14, 0.3], from: hip, elbow: 70}}
  - {time: 1.36, hip: [0, 0.96, -0.11], tilt: 27, bend: 40, head_tilt: 14, eyes_shut: 0.8,
     right_hand: [0.1, 0.9, -0.15]}
  - {time: 1.66, hip: [0, 0.96, -0.125], tilt: 31, bend: 46, head_tilt: 17, right_shoulder: [0, 24],
     right_hand: [0.1, 0.9, -0.24], left_hand: {at: [0.06, 0.14, 0.3], from: hip, elbow: 70}}
  - {time: 2, tilt: 10, bend: 16, eyes_shut: 0, right_hand: [0.08, 0.5, 0.8]}
  - {time: 2.3, like: 0.5}
  - {time: 2.72, hip: [0, 0.98, 0.02], tilt: -4, bend: -6, left_shoulder: [0, 20],
     left_hand: {at: [0.08, 0.7, 0.68], roll: 0, elbow: 10}, right_hand: {at: [0.06, 0.14, 0.3], from: hip, elbow: 70}}
  - {time: 3.16, hip: [0, 0.96, 0.11], tilt: -27, bend: -40, head_tilt: -14, eyes_shut: 0.8,
     left_hand: [0.1, 0.9, -0.15]}
  - {time: 3.46, hip: [0, 0.96, 0.125], tilt: -31, bend: -46, head_tilt: -17, left_shoulder: [0, 24],
     left_hand: [0.1, 0.9, -0.24], right_hand: {at: [0.06, 0.14, 0.3], from: hip, elbow: 70}}
  - {time: 3.8, tilt: -10, bend: -16, eyes_shut: 0, left_hand: [0.08, 0.5, 0.8]}
  - {time: 4.1, like: 0.5}
  - {time: 4.23, like: 0.37}
  - {time: 4.35, like: 0.25, hands: {shape: relaxed}}
  - {time: 4.48, like: 0.12}
  - {time: 4.62, like: 0}
