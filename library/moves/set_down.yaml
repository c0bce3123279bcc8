# Lowers what both hands hold to the aim, from the knees. It is played smaller for a higher place.
version: 2
moment: 1.0
lag: {head: 0.06}
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, nod: 0, shoulders: [0, 0], brows: 0, mouth: 0,
     hands: {at: [0.55, -0.6, 0.4], from: neck, palm: in, shape: spread}}
  - {time: 0.18, hip: [0.01, 0.99], lean: -2, nod: 16, shoulders: [0, 5], brows: -0.5,
     hands: {at: [0.56, -0.58, 0.4], from: neck, palm: in}}
  - {time: 0.86, ease: stop, hip: [-0.18, 0.45], lean: 44, curl: -4, nod: -14, shoulders: [12, -4], mouth: 0,
     hands: {at: [0.7, -0.6], from: target, palm: in}}
  - {time: 1.12, ease: stop, hip: [-0.17, 0.44], lean: 36, curl: 12, nod: -4, brows: 0.3, mouth: 0.4,
     hands: {at: [0.7, -0.6], from: target, palm: in}}
  # It comes up lighter than it expects to, and eases its back.
  - {time: 1.72, hip: [0.04, 1], lean: -6, curl: -14, nod: -6, shoulders: [-8, 4], mouth: 0.1,
     hands: {at: [0.02, -0.95, 0.16], shape: relaxed}}
  - {time: 2.05, like: 0, hands: {at: [0.08, -0.97, 0.1], shape: relaxed}}
