# Gets both forearms under somebody, and stands up with them. It is played smaller for one who is higher.
version: 2
moment: 0.9
lag: {head: 0.06}
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, nod: 0, shoulders: [0, 0], brows: 0, mouth: 0,
     hands: {at: [0.1, -0.95, 0.12], roll: 0}}
  - {time: 0.2, hip: [0.01, 1], lean: -3, curl: -6, nod: 16, shoulders: [-4, 8],
     hands: {at: [0.2, -0.82, 0.35], shape: spread}}
  - {time: 0.78, ease: stop, hip: [-0.17, 0.36], lean: 42, curl: 10, nod: -10, shoulders: [12, 0],
     hands: {at: [0.7, -0.55, 0.3], from: target, roll: 70}}
  - {time: 1.0, hip: [-0.19, 0.36], lean: 36, curl: -10, nod: -26, brows: -1, mouth: 0,
     hands: {at: [0.7, -0.55, 0.3], from: target, roll: 70}}
  # The load is drawn in to the chest first, and only then do the legs drive.
  - {time: 1.22, like: 1.0, lean: 35}
  - {time: 1.65, hip: [-0.18, 0.52], lean: 18, curl: -10, nod: -14, mouth: 0.3, hands: [0.62, -0.5, 0.25]}
  - {time: 2.15, hip: [0.06, 0.98], lean: -8, curl: -10, nod: 0, shoulders: [-4, 9], brows: -0.5, mouth: 0.4}
  - {time: 2.32, hip: [0.03, 0.93], lean: -3, curl: 2}
  - {time: 2.6, like: 0, hands: {at: [0.5, -0.55, 0.25], roll: 70}}
