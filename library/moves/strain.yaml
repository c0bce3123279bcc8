# Tugs twice at what is at the aim, and gives up. The hands are on it for as long as the loop.
version: 2
moment: 3.0
loop: [0.9, 2.2]
lag: {head: 0.06}
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, nod: 0, shoulders: [0, 0], brows: 0, mouth: 0, eyes_shut: 0,
     hands: {at: [0.2, -0.86, 0.4], from: neck}}
  - {time: 0.2, hip: [0.01, 1], lean: -3, curl: -6, nod: 16, shoulders: [-4, 8],
     hands: {at: [0.3, -0.78, 0.4], from: neck, shape: spread}}
  - {time: 0.74, ease: stop, hip: [-0.17, 0.46], lean: 34, curl: 6, nod: -6, shoulders: [12, 0],
     hands: {at: [0.7, -0.6], from: target, palm: in}}
  - {time: 0.9, hip: [-0.19, 0.42], lean: 30, curl: -14, nod: -20, brows: -0.6, mouth: 0, eyes_shut: 0}
  - {time: 1.15, ease: snap, hip: [-0.26, 0.62], lean: 26, curl: 22, nod: -40, brows: -1, mouth: 0.3, eyes_shut: 1}
  - {time: 1.4, hip: [-0.18, 0.42], lean: 34, curl: 0, nod: 4, mouth: 0, eyes_shut: 0}
  - {time: 1.62, ease: snap, hip: [-0.3, 0.68], lean: 22, curl: 30, nod: -46, mouth: 0.6, eyes_shut: 1}
  - {time: 1.76, hip: [-0.28, 0.64], nod: -40}
  - {time: 1.9, hip: [-0.31, 0.69], nod: -48, mouth: 0.7, eyes_shut: 1}
  - {time: 2.2, like: 0.9, hands: {at: [0.7, -0.6], from: target, palm: in}}
  # Spent.
  - {time: 2.75, hip: [-0.05, 0.93], lean: 10, curl: 22, nod: 14, shoulders: [8, -8], brows: 0.6, mouth: 0.4,
     hands: {at: [0.3, -0.92, 0.14], shape: relaxed}}
  - {time: 3.1, like: 0, hands: [0.08, -0.97, 0.1]}
