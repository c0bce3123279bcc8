# Turns both palms up: who knows?
version: 2
mood: confused
loop: [0.55, 1.05]
lag: {head: 0.08, arms: 0.03, hands: 0.06}
spares: both
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, bend: 0, nod: 0, head_tilt: 0, shoulders: [0, 0], brows: 0, smile: 0,
     hands: {at: [0.08, -0.97, 0.1], roll: 0, wrist: 0, elbow: 0, close: 0}}
  # Everything sinks and closes, so that it can spring open.
  - {time: 0.17, hip: [0, 0.98], lean: 3, curl: 10, nod: 6, shoulders: [5, -6],
     hands: {at: [0.3, -0.84, 0.16], roll: 20, shape: spread}}
  - {time: 0.55, ease: overshoot, hip: [0.02, 1, -0.02], lean: -5, curl: -4, bend: 6, nod: 3, head_tilt: 13,
     shoulders: [6, 30], brows: 0.9, smile: -0.6,
     hands: {at: [0.3, -0.46, 0.46], palm: up, wrist: -25, elbow: -25, close: 20}}
  - {time: 0.8, like: 0.55, shoulders: [6, 33], head_tilt: 16, hands: [0.28, -0.43, 0.5]}
  - {time: 1.05, like: 0.55}
  # The shoulders fall first, and past their rest.
  - {time: 1.25, hip: [0, 0.985], lean: 1, curl: 7, shoulders: [2, -5], hands: {at: [0.26, -0.86, 0.24], roll: 40}}
  - {time: 1.5, like: 0, hands: {shape: relaxed}}
