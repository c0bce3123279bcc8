# Lifts what is at the aim from the knees. It is played smaller for what is higher, and the loop is for a heavy load.
version: 2
moment: 0.85
loop: [0.9, 1.2]
lag: {head: 0.06}
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, nod: 0, shoulders: [0, 0], brows: 0, mouth: 0,
     hands: {at: [0.2, -0.86, 0.4], from: neck}}
  # A breath in, and a look at it.
  - {time: 0.2, hip: [0.01, 1], lean: -3, curl: -6, nod: 16, shoulders: [-4, 8],
     hands: {at: [0.3, -0.78, 0.4], from: neck, shape: spread}}
  - {time: 0.74, ease: stop, hip: [-0.17, 0.46], lean: 34, curl: 6, nod: -6, shoulders: [12, 0],
     hands: {at: [0.7, -0.6], from: target, palm: in}}
  # The head comes up and the back sets, before the load moves.
  - {time: 0.9, hip: [-0.19, 0.42], lean: 30, curl: -14, nod: -26, shoulders: [10, -6], brows: -0.8, mouth: 0,
     hands: {at: [0.7, -0.6], from: target, palm: in}}
  - {time: 1.05, hip: [-0.23, 0.5], lean: 33, curl: -4, nod: -32, mouth: 0.3}
  - {time: 1.2, like: 0.9}
  # The legs drive, and the hips then come through under the load.
  - {time: 1.55, hip: [-0.17, 0.76], lean: 17, curl: -10, nod: -20, mouth: 0.3}
  - {time: 1.9, hip: [0.06, 0.98], lean: -10, curl: -12, nod: 0, shoulders: [-4, 9], brows: -0.5, mouth: 0.4,
     hands: {at: [0.54, -0.55, 0.4], from: neck, palm: in}}
  - {time: 2.06, hip: [0.03, 0.94], lean: -3, curl: 2, hands: {at: [0.55, -0.63, 0.4], from: neck, palm: in}}
  - {time: 2.3, like: 0, hands: {at: [0.55, -0.6, 0.4], from: neck, palm: in}}
