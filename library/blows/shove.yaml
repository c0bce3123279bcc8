# Sinks, and shoves with both hands as the legs drive.
version: 2
action: push
aims_at: chest
push: [2.8, 0.98]
moment: 0.42
link: 0.72
lunge: {from: 0.2, to: 0.41, most: 0.45}
keys:
  - {time: 0, hip: [0, 0.92], twist: 0, head_turn: 0, hip_turn: -8, lean: 3, curl: 6, left_foot: [0.26, 0],
     right_foot: {at: [-0.3, 0], pitch: 0}, hands: {at: [0.35, -0.6, 0.1], roll: 0, wrist: 0, elbow: 0, shape: spread}}
  - {time: 0.24, ease: stop, hip: [-0.1, 0.86], lean: -2, curl: 16, nod: 8, shoulders: [-10, 8],
     hands: {at: [0.32, -0.2, 0.14], roll: -75, wrist: -40, elbow: 20}, right_foot: {pitch: 0}}
  - {time: 0.41, hip: [0.12, 0.86], lean: 15, curl: 2, nod: -6, shoulders: [8, 6],
     hands: {at: [0.88, 0.1], from: target, wrist: -65}}
  - {time: 0.46, hands: {at: [0.88, 0.1], from: target}}
  - {time: 0.58, ease: stop, hip: [0.2, 0.83], lean: 27, curl: -6, nod: -16, shoulders: [16, 10],
     hands: {at: [0.92, 0.32, 0.04], roll: -80, wrist: -55}, right_foot: {pitch: -40}}
  - {time: 0.9, like: 0, hands: {at: [0.45, -0.62, 0.1], shape: relaxed}}
