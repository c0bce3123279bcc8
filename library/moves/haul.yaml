# Takes hold of what is at the aim, and hangs back from it on straight arms.
version: 2
moment: 0.85
loop: [1.4, 2.4]
lag: {head: 0.06}
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, nod: 0, shoulders: [0, 0], brows: 0, mouth: 0,
     hands: {at: [0.12, -0.94, 0.12], roll: 0}}
  - {time: 0.2, lean: -3, curl: -5, nod: 14, shoulders: [-4, 7], hands: {at: [0.35, -0.8, 0.14], shape: spread}}
  - {time: 0.72, ease: stop, hip: [0, 0.96], lean: 18, curl: 10, nod: 0, shoulders: [12, 0],
     hands: {at: [0.8, -0.55], from: target, roll: -50}}
  - {time: 0.85, hip: [0, 0.95], lean: 18, brows: -0.4, hands: {shape: grip}}
  # The weight goes back behind the heels.
  - {time: 1.4, hip: [-0.17, 0.96], lean: 20, curl: 4, nod: -26, shoulders: [18, -4], brows: -1, mouth: 0.15,
     hands: {at: [0.8, -0.55], from: target, roll: -50}}
  - {time: 1.9, lean: 15, curl: -6, nod: -34, mouth: 0.4}
  - {time: 2.4, like: 1.4}
  - {time: 3.0, hip: [0.03, 1], lean: -5, curl: -12, nod: -5, shoulders: [-8, 4], brows: 0.4, mouth: 0.3,
     hands: {at: [0.02, -0.95, 0.16], roll: 0, shape: relaxed}}
  - {time: 3.3, like: 0, hands: {shape: relaxed}}
