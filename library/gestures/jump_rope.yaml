# Skips with a rope.
version: 2
seen_from: front
loop: [0.56, 1.04]
repeat: 6
lag: {head: 0.04, hands: 0.05}
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, nod: 0, shoulders: [0, 0], feet: {at: [0, 0], pitch: 0},
     hands: {at: [0.08, -0.97, 0.1], roll: 0, wag: 0, elbow: 0}}
  # A wide swing gets the rope going. After that the forearms turn it, and are lowest as it passes under the feet.
  - {time: 0.24, hip: [0, 1], lean: -2, curl: -6, feet: {pitch: 0},
     hands: {at: [-0.2, -0.76, 0.5], roll: 50, shape: grip}}
  - {time: 0.56, hip: [-0.02, 0.92], lean: 5, curl: 6, nod: 2, shoulders: [0, 4], feet: {at: [0, 0], pitch: -10},
     hands: {at: [0.2, -0.4, 0.52], roll: 60, wag: 25, elbow: -25}}
  - {time: 0.67, hip: [0, 1.03], feet: {at: [0, 0], pitch: -36}, hands: [0.36, -0.54, 0.48]}
  - {time: 0.8, hip: [0, 1.16], lean: 1, curl: -5, nod: -3, shoulders: [0, -2],
     left_foot: {at: [-0.1, 0.19], pitch: -42},
     right_foot: {at: [-0.15, 0.23], pitch: -46}, hands: {at: [0.2, -0.7, 0.5], wag: -25}}
  - {time: 0.93, hip: [0, 1.02], feet: {at: [0, 0], pitch: -32}, hands: [0.03, -0.56, 0.56]}
  - {time: 1.04, like: 0.56}
  - {time: 1.26, hip: [0, 0.99], feet: {pitch: 0}, hands: {at: [0.3, -0.82, 0.28], wag: -10, shape: relaxed}}
  - {time: 1.5, like: 0}
