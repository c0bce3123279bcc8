# Tips from a squat onto the hands. Played backwards, it ends a backward roll.
version: 2
seen_from: side
keys:
  - {time: 0, hip: [-0.12, 0.46], lean: 42, curl: 26, nod: -30, shoulders: [6, 0], yaw: 0, tilt: 0, twist: 0,
     head_turn: 0, left_foot: {at: [0.1, 0], pitch: 0}, right_foot: {at: [-0.1, 0], pitch: -28},
     feet: {knee: 10, turn: 0}, left_hand: [0.4, -0.75, 0.25], right_hand: [0.8, -0.2, 0.2],
     hands: {elbow: 0, roll: 0, wrist: 0, wag: 0, shape: relaxed}}
  - {time: 0.24, hip: [0.14, 0.62], lean: 98, curl: 44, nod: 24, shoulders: [8, 0], yaw: 0, tilt: 0, twist: 0,
     head_turn: 0, left_foot: [0.1, 0], right_foot: [-0.1, 0], feet: {pitch: -52, knee: 10, turn: 0},
     hands: {at: [0.78, 0, 0.24], on: start, palm: down, fingers: ahead, shape: flat, elbow: 20}}
