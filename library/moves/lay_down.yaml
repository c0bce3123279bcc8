# Lowers somebody who is in both arms to the aim. It is played smaller for one who is put on their feet.
version: 2
moment: 1.2
lag: {head: 0.06}
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, nod: 0, shoulders: [0, 0], brows: 0, mouth: 0,
     hands: {at: [0.5, -0.55, 0.25], roll: 70, shape: spread}}
  - {time: 0.2, hip: [0.01, 0.99], lean: -2, nod: 14, shoulders: [0, 5], brows: -0.5}
  - {time: 0.7, hip: [-0.15, 0.55], lean: 28, curl: -4, nod: -6, hands: [0.6, -0.55, 0.25]}
  - {time: 1.12, ease: stop, hip: [-0.17, 0.36], lean: 48, curl: 8, nod: -8, shoulders: [12, -4], mouth: 0,
     hands: {at: [0.7, -0.55, 0.3], from: target, roll: 70}}
  - {time: 1.35, ease: stop, like: 1.12, lean: 40, brows: 0.3, mouth: 0.4}
  - {time: 2.0, hip: [0.04, 1], lean: -6, curl: -14, nod: 6, shoulders: [-8, 4], mouth: 0.1,
     hands: {at: [0.02, -0.95, 0.16], roll: 0, shape: relaxed}}
  - {time: 2.3, like: 0, hands: {at: [0.08, -0.97, 0.1], roll: 0, shape: relaxed}}
