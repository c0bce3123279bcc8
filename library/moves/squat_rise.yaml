# Stands up from the squat in which climbs, rolls and landings end.
version: 2
seen_from: side
keys:
  - {time: 0, hip: [-0.12, 0.46], lean: 42, curl: 26, nod: -30, shoulders: [6, 0], yaw: 0, tilt: 0, twist: 0,
     head_turn: 0, left_foot: {at: [0.1, 0], pitch: 0}, right_foot: {at: [-0.1, 0], pitch: -28},
     feet: {knee: 10, turn: 0}, left_hand: [0.4, -0.75, 0.25], right_hand: [0.8, -0.2, 0.2],
     hands: {elbow: 0, roll: 0, wrist: 0, wag: 0, shape: relaxed}}
  # The hips lead, and the chest comes up last.
  - {time: 0.22, hip: [-0.1, 0.8], lean: 26, curl: 12, nod: -14, right_foot: {pitch: 0}, left_hand: [0.2, -0.9, 0.2],
     right_hand: [0.45, -0.8, 0.16]}
  - {time: 0.42, hip: [0.01, 0.99], lean: -1, curl: -4, nod: 2}
  - {time: 0.54, hip: [0, 1], lean: 0, curl: 0, nod: 0, shoulders: [0, 0], yaw: 0, tilt: 0, twist: 0, head_turn: 0,
     left_foot: [0.1, 0], right_foot: [-0.1, 0], feet: {pitch: 0, knee: 0, turn: 0},
     hands: {at: [0.08, -0.97, 0.1], elbow: 0, roll: 0, wrist: 0, wag: 0, shape: relaxed}}
