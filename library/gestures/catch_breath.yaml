# Pants, bent over with hands on knees.
version: 2
mood: tired
seen_from: side
loop: [0.95, 1.65]
repeat: 3
lag: {head: 0.1, hands: 0.03}
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, nod: 0, shoulders: [0, 0], mouth: 0, eyes_shut: 0,
     left_foot: [0.04, 0, 0.14], right_foot: [-0.03, 0, 0.14],
     hands: {at: [0.08, -0.97, 0.1], roll: 0, wrist: 0, elbow: 0}}
  # A gasp at the sky, and then the arms catch the body's fall.
  - {time: 0.28, hip: [0.02, 1], lean: -5, curl: -12, nod: -20, shoulders: [-4, 14], mouth: 0.8, eyes_shut: 0.7,
     hands: [0, -0.92, 0.2]}
  - {time: 0.7, hip: [-0.23, 0.82], lean: 62, curl: 32, nod: 10, shoulders: [4, 14], mouth: 0.4,
     hands: {at: [0.13, 0.63, 0.17], from: ground, roll: -70, wrist: -35, elbow: 35}}
  - {time: 0.95, hip: [-0.22, 0.855], lean: 53, curl: 12, nod: -20, shoulders: [-2, 16], mouth: 0.9, eyes_shut: 0.3}
  - {time: 1.25, hip: [-0.225, 0.835], lean: 60, curl: 32, nod: -2, shoulders: [8, 4], mouth: 0.35, eyes_shut: 0.7}
  - {time: 1.65, like: 0.95}
  - {time: 1.9, like: 1.25, hands: {at: [0.13, 0.63, 0.17], from: ground, roll: -70, wrist: -35, elbow: 35}}
  # The hands push off the thighs, into one deep breath.
  - {time: 2.5, hip: [0.02, 1], lean: -4, curl: -12, nod: -14, shoulders: [-5, 14], mouth: 0.6, eyes_shut: 0.8,
     hands: {at: [0.04, -0.88, 0.18], roll: 0, wrist: 0}}
  - {time: 2.85, lean: 2, curl: 6, nod: 4, shoulders: [3, -4], mouth: 0.2}
  - {time: 3.1, like: 0}
