# Meets what comes with both hands, and gives with it. A hugged prop's own width sets how far `out` they end.
version: 2
moment: 0.3
spares: left
lag: {head: 0.04}
keys:
  - {time: 0, hip: [-0.02, 0.96], lean: 6, curl: 0, nod: -8, brows: 0.6, eyes_shut: 0, smile: 0,
     hands: {at: [0.56, -0.3, 0.12], wrist: -25, shape: spread}}
  - {time: 0.26, hip: [0.01, 0.98], lean: 4, curl: -4, nod: -6, brows: 1, eyes_shut: 0,
     hands: {at: [0.82, -0.1, 0.02], wrist: -20}}
  - {time: 0.32, hands: {at: [0.82, -0.1, 0.02], wrist: -10}}
  - {time: 0.54, ease: stop, hip: [-0.07, 0.92], lean: -5, curl: 16, nod: 14, brows: 0, eyes_shut: 0.6, smile: 0.2,
     hands: {at: [0.42, -0.45, 0.14], from: neck, wrist: 0}}
  - {time: 0.8, hip: [0, 0.99], lean: 0, curl: -3, nod: 4, eyes_shut: 0, smile: 0.6}
  - {time: 1.0, hip: [0, 1], lean: 0, curl: 0, nod: 0, smile: 0, hands: {at: [0.52, -0.55, 0.2], from: neck}}
