# Waits impatiently, with arms folded.
version: 2
loop: [0.62, 0.98]
repeat: 3
lag: {head: 0.07, hands: 0.04}
spares: both
keys:
  - {time: 0, hip: [0, 1], hip_tilt: 0, lean: 0, tilt: 0, curl: 0, bend: 0, nod: 0, head_tilt: 0, shoulders: [0, 0],
     brows: 0, smile: 0, eyes_shut: 0, hands: {at: [0.08, -0.97, 0.1], wrist: 0}, left_foot: [0.02, 0],
     right_foot: {at: [-0.01, 0], pitch: 0, turn: 0}}
  # The weight goes onto the left leg before the right is put out.
  - {time: 0.16, hip: [0, 0.99, 0.05], right_foot: {at: [-0.01, 0], pitch: 0, turn: 0}}
  - {time: 0.32, curl: -7, nod: -6, shoulders: [-2, 13], right_foot: [0.11, 0.06, 0.2],
     left_hand: {at: [0.48, -0.48, 0], shape: fist}, right_hand: {at: [0.52, -0.38, 0.22], shape: grip}}
  - {time: 0.48, right_foot: {at: [0.28, 0, 0.28], pitch: 15, turn: 35}}
  - {time: 0.62, hip: [0.01, 0.99, 0.07], hip_tilt: -6, lean: -7, tilt: -4, curl: 6, bend: -6, nod: -3, head_tilt: 9,
     shoulders: [8, 6], brows: -0.6, smile: -0.5, eyes_shut: 0.3,
     left_hand: {at: [0.26, -0.43, -0.15], from: neck, elbow: [0.15, -0.4, 1], wrist: 25},
     right_hand: {at: [0.32, -0.32, -0.15], from: neck, elbow: [0.1, -0.65, 1], wrist: 35},
     right_foot: {at: [0.28, 0, 0.28], pitch: 0, turn: 35}}
  # The toes rise slowly on a planted heel, and slap down.
  - {time: 0.87, ease: stop, nod: -6, shoulders: [8, 8], right_foot: {pitch: 34}, right_hand: {wrist: 15}}
  - {time: 0.98, like: 0.62, ease: linear}
  - {time: 1.2, hip: [0, 0.99, 0.05], right_foot: {at: [0.1, 0.05, 0.2], pitch: 0},
     right_hand: {at: [0.42, -0.68, 0.05], shape: relaxed}, left_hand: {at: [0.4, -0.58, -0.08], shape: relaxed}}
  - {time: 1.38, right_foot: {at: [-0.01, 0], turn: 0}}
  - {time: 1.55, like: 0}
