# Loosens the shoulders with big circles of both arms.
version: 2
loop: [0.45, 1.49]
repeat: 3
lag: {head: 0.07, hands: 0.06}
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, nod: 0, shoulders: [0, 0], hands: [0.08, -0.97, 0.1]}
  - {time: 0.22, hip: [0, 0.99], lean: 3, hands: {at: [-0.28, -0.88, 0.32], shape: flat}}
  # Forward, up, back and down. The chest opens as the arms go over, and the knees give as they fall.
  - {time: 0.45, hip: [-0.01, 0.96], lean: 3, curl: 8, nod: 3, shoulders: [6, -3], hands: [0.1, -0.76, 0.62]}
  - {time: 0.57, hands: [0.64, -0.52, 0.54]}
  - {time: 0.69, shoulders: [14, 8], hands: [0.85, 0.02, 0.5]}
  - {time: 0.83, hands: [0.62, 0.58, 0.5]}
  - {time: 0.98, hip: [0.015, 1], lean: -3, curl: -12, nod: -7, shoulders: [-2, 22], hands: [0.06, 0.82, 0.55]}
  - {time: 1.12, hands: [-0.44, 0.58, 0.67]}
  - {time: 1.25, shoulders: [-14, 8], hands: [-0.64, 0.02, 0.75]}
  - {time: 1.37, hands: [-0.44, -0.52, 0.72]}
  - {time: 1.49, like: 0.45}
  - {time: 1.7, hands: {at: [0.26, -0.92, 0.18], shape: relaxed}}
  - {time: 1.95, like: 0}
