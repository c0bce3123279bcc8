# Throws with both hands, from the legs. The prop's own width sets how far `out` they are.
version: 2
moment: 0.72
lag: {head: 0.05, hands: 0.03}
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, nod: 0, shoulders: [0, 0], mouth: 0,
     hands: {at: [0.55, -0.6, 0.4], from: neck, palm: in, shape: spread}}
  - {time: 0.15, hip: [0.01, 1], lean: -4, shoulders: [0, 7], hands: {at: [0.56, -0.52, 0.4], from: neck, palm: in}}
  - {time: 0.48, ease: stop, hip: [-0.14, 0.8], lean: 22, curl: 18, nod: -16, shoulders: [8, -6], mouth: 0,
     hands: {at: [0.52, -0.7, 0.4], from: neck, palm: in}}
  - {time: 0.62, hip: [-0.02, 0.94], lean: 6, curl: -4, hands: {at: [0.62, -0.5, 0.4], from: neck, palm: in}}
  - {time: 0.72, hip: [0.07, 1], lean: 0, curl: -14, nod: -8, mouth: 0.7,
     hands: {at: [0.88, -0.02, 0.4], from: neck, palm: in}}
  - {time: 0.88, ease: stop, hip: [0.08, 0.99], lean: 5, curl: -10, shoulders: [10, 14],
     hands: {at: [0.84, 0.42, 0.4], from: neck, palm: in}}
  - {time: 1.1, hip: [0.03, 0.97], lean: 5, curl: 6, mouth: 0.1, hands: {at: [0.68, -0.3, 0.1], shape: relaxed}}
  - {time: 1.3, like: 0, hands: {at: [0.3, -0.85, 0.1], shape: relaxed}}
