# Lies dead on its left side, with its legs stretched out along the ground.
version: 2
posture: true
loop: [0, 1]
keys:
  - {time: 0, hip: [0, 0], chest: 0, tilt: 80, nod: 2, head_turn: 10, head_tilt: -70, mouth: 0.2,
     chains: {legs: {free: 1}, neck: {bend: [35, -45], sway: [26, -18]}, tail: {free: 1, toward: [-1, -0.1, 0.3]},
              left_foreleg: {toward: [[0.4, -1], [0.9, -0.7], [0.7, -0.7]]},
              right_foreleg: {toward: [[0, -1, -0.15], [0.4, -1, -0.35], [-0.1, -1, -0.4]]},
              left_hind_leg: {toward: [[-0.6, -0.8], [-1, -0.2], [-1, -0.4]]},
              right_hind_leg: {toward: [[0, -1, -0.15], [-0.7, -0.8, -0.3], [-0.3, -1, -0.4]]}}}
  - {time: 1, like: 0}
