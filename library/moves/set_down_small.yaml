# Lowers what one hand holds to the aim. It is played smaller for a higher place.
version: 2
moment: 0.8
spares: left
lag: {head: 0.05}
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, twist: 0, nod: 0, right_hand: {at: [0.45, -0.6, 0.08], shape: grip},
     left_hand: [0.08, -0.97, 0.1]}
  - {time: 0.16, lean: -2, nod: 14}
  - {time: 0.68, ease: stop, hip: [-0.16, 0.55], lean: 32, curl: 10, twist: 16, nod: -4,
     right_hand: {at: [0.8, -0.5], from: target}, left_hand: [-0.2, -0.85, 0.3]}
  - {time: 0.92, ease: stop, like: 0.68, right_hand: {shape: spread}}
  - {time: 1.4, hip: [0.02, 1], lean: -3, curl: -5, twist: -3, nod: 0, right_hand: {at: [0.2, -0.9, 0.1], shape: relaxed},
     left_hand: [0.12, -0.94, 0.1]}
  - {time: 1.6, like: 0, right_hand: {at: [0.08, -0.97, 0.1], shape: relaxed}}
