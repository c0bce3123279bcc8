# Drops a curtsy.
version: 2
loop: [1.1, 1.4]
lag: {head: 0.1, arms: 0.05, hands: 0.1}
spares: both
keys:
  - {time: 0, hip: [0, 1], lean: 0, tilt: 0, curl: 0, nod: 0, head_tilt: 0, eyes_shut: 0, smile: 0, shoulders: [0, 0],
     feet: {at: [0, 0, 0.11], pitch: 0, turn: 6, knee: 0}, hands: {at: [0.08, -0.97, 0.1], roll: 0, wrist: 0, close: 0}}
  # The weight goes onto one leg, so that the other can sweep behind it.
  - {time: 0.3, hip: [0.01, 1, 0.07], lean: -3, curl: -12, nod: -6, right_foot: {at: [0, 0, 0.11], pitch: -20},
     hands: {at: [0.25, -0.85, 0.25], shape: ok}}
  - {time: 0.5, right_foot: {at: [-0.24, 0.05, 0.08], pitch: -45}}
  - {time: 0.7, hip: [-0.06, 0.96, 0.08], right_foot: {at: [-0.42, 0, -0.16], pitch: -45, turn: 25}}
  - {time: 1.1, hip: [-0.15, 0.76, 0.09], lean: 17, tilt: -2, curl: 2, nod: 18, head_tilt: 10, shoulders: [-6, -2],
     eyes_shut: 1, smile: 0.6, right_foot: {at: [-0.42, 0, -0.16], pitch: -55, turn: 25}, left_foot: {knee: 18},
     hands: {at: [0.02, -0.66, 0.68], roll: -50, wrist: -45, close: 25}}
  - {time: 1.4, like: 1.1}
  - {time: 1.8, like: 0.7, hip: [-0.03, 0.98, 0.08], lean: 2, nod: 2, eyes_shut: 0}
  - {time: 1.97, right_foot: {at: [-0.22, 0.05, 0.08], pitch: -35}, hands: {shape: relaxed}}
  - {time: 2.15, hip: [0, 1, 0.04], right_foot: {at: [0, 0, 0.11], pitch: -10, turn: 6}}
  - {time: 2.35, like: 0}
