# Dives from a run onto the hands. `roll` goes on from there, with its start on `end`.
version: 2
seen_from: side
marks: {end: [1.4, 0]}
keys:
  - {time: 0, ease: linear, hip: [-0.1, 0.9], lean: 14, curl: 6, nod: -8, shoulders: [0, 0], yaw: 0, tilt: 0, twist: 0,
     head_turn: 0, left_foot: {at: [0, 0], pitch: 0}, right_foot: {ankle: [-0.7, 0.42], pitch: -90},
     feet: {knee: 0, turn: 0}, left_hand: [-0.15, -0.68, 0.15], right_hand: [0.55, -0.35, 0.1],
     hands: {elbow: 0, roll: 0, wrist: 0, wag: 0, shape: relaxed}}
  - {time: 0.06, hip: [0.17, 0.8], lean: 40, nod: -20, left_foot: {pitch: -8}}
  - {time: 0.15, hip: [0.54, 0.88], lean: 58, curl: 12, nod: -20, left_foot: {at: [0, 0], pitch: -66},
     right_foot: {ankle: [-0.1, 0.58], pitch: -110}, hands: {at: [0.75, 0.4, 0.2], roll: -80, wrist: -45}}
  - {time: 0.27, on: end, hip: [-0.34, 1], lean: 92, curl: 10, left_foot: {ankle: [-1.1, 0.42], pitch: -110},
     right_foot: {ankle: [-1.2, 0.8], pitch: -135}}
  - {time: 0.3, hands: {at: [0.62, 0.24, 0.24], on: end, palm: down, fingers: ahead}}
  - {time: 0.4, on: end, hip: [0.14, 0.86], lean: 116, curl: 30, nod: 24, shoulders: [8, 0], yaw: 0, tilt: 0, twist: 0,
     head_turn: 0, left_foot: {ankle: [-0.68, 0.52], pitch: -120}, right_foot: {ankle: [-0.72, 0.78], pitch: -150},
     feet: {knee: 10, turn: 0},
     hands: {at: [0.78, 0, 0.24], on: end, palm: down, fingers: ahead, shape: flat, elbow: 20}}
