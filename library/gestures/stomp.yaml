# Stamps a foot in a temper.
version: 2
mood: angry
loop: [0.3, 1]
repeat: 2
lag: {head: 0.04, hands: 0.03}
spares: both
keys:
  - {time: 0, hip: [0, 1], lean: 0, tilt: 0, curl: 0, nod: 0, mouth: 0, eyes_shut: 0, shoulders: [0, 0],
     feet: {at: [0, 0, 0.11], pitch: 0}, hands: {at: [0.08, -0.97, 0.1], wrist: 0}}
  - {time: 0.3, hip: [-0.01, 0.96, 0.06], lean: 5, tilt: 0, curl: 12, nod: 4, shoulders: [4, 12], mouth: 0,
     eyes_shut: 0, right_foot: {at: [0, 0, 0.11], pitch: 0}, hands: {at: [-0.1, -0.93, 0.22], shape: fist, wrist: -20}}
  # Everything goes up with the knee, and comes down with the heel.
  - {time: 0.6, ease: stop, hip: [0, 1, 0.09], lean: -8, tilt: 5, curl: -6, nod: -8, shoulders: [-4, 24], mouth: 0.2,
     right_foot: {at: [0.2, 0.4, 0.2], pitch: 8}, hands: {at: [0.34, -0.36, 0.3], wrist: 0}}
  - {time: 0.77, ease: stop, right_foot: {at: [0, 0, 0.11], pitch: 0}}
  - {time: 0.82, ease: stop, hip: [-0.05, 0.88, 0.01], lean: 13, tilt: -3, curl: 24, nod: 2, shoulders: [6, 2],
     mouth: 1, eyes_shut: 1, hands: {at: [-0.26, -0.9, 0.32], wrist: -35}}
  - {time: 1, like: 0.3}
  - {time: 1.35, like: 0, hands: {shape: relaxed}}
