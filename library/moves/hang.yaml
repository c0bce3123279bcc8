# Hangs by both hands, with the legs swaying, and looks up and down.
version: 2
seen_from: side
loop: [0, 3.4]
marks: {edge: [0.22, 2.7], plumb: [0, 2.7]}
keys:
  - {time: 0, on: plumb, hip: [0, -1.39], lean: 1, curl: -6, nod: -14, shoulders: [0, 22], yaw: 0, tilt: 0, twist: 0,
     head_turn: 0, left_foot: {ankle: [-0.05, -2.35], pitch: -45}, right_foot: {ankle: [-0.2, -2.27], pitch: -62},
     feet: {knee: 8, turn: 0}, hands: {at: [0, 0, 0.25], on: edge, palm: down, fingers: ahead, shape: flat, elbow: 60}}
  - {time: 1.2, on: plumb, hip: [-0.03, -1.39], lean: 3, nod: 22, head_turn: -30,
     left_foot: {ankle: [-0.22, -2.29], pitch: -60}, right_foot: {ankle: [-0.06, -2.35], pitch: -45}}
  - {time: 1.8, nod: 26, head_turn: -34}
  - {time: 2.4, on: plumb, hip: [0.01, -1.39], lean: 0, nod: -26, head_turn: 0,
     left_foot: {ankle: [-0.02, -2.36], pitch: -42}, right_foot: {ankle: [-0.1, -2.33], pitch: -52}}
  - {time: 3.4, like: 0}
