# Rises on tiptoe and sinks again, with hands on hips.
version: 2
seen_from: side
loop: [0.5, 1.9]
repeat: 3
lag: {head: 0.07, arms: 0.03}
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, nod: 0, shoulders: [0, 0], brows: 0, left_foot: {at: [0.03, 0], pitch: 0},
     right_foot: {at: [-0.03, 0], pitch: 0}, hands: {at: [0.08, -0.97, 0.1], elbow: 0, roll: 0, wrist: 0}}
  - {time: 0.5, hip: [0, 0.985], lean: 2, curl: 3, nod: 3, shoulders: [0, 0], brows: 0, feet: {pitch: 0},
     hands: {at: [-0.04, 0.16, 0.26], from: hip, elbow: 25, roll: -70, wrist: -30}}
  # The weight goes forward over the balls of the feet. The hip is keyed high, so that any figure's knees stay straight.
  - {time: 0.92, hip: [0.11, 1.1], lean: 0, curl: -12, nod: -8, shoulders: [-6, 4], brows: 0.5, feet: {pitch: -46}}
  - {time: 1.25, hip: [0.12, 1.1], lean: 1.5, curl: -10, nod: -6, feet: {pitch: -50}}
  - {time: 1.8, hip: [0.01, 1], feet: {pitch: 0}}
  - {time: 1.9, like: 0.5}
  - {time: 2.35, like: 0}
