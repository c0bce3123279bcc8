# The same with both hands. The prop's own width sets how far `out` they are from the neck.
version: 2
moment: 0.8
lag: {head: 0.05}
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, nod: 0, shoulders: [0, 0], hands: {at: [0.25, -0.82, 0.4], from: neck}}
  - {time: 0.22, hip: [0, 1], lean: -2, curl: -4, nod: 12, shoulders: [-3, 5],
     hands: {at: [0.42, -0.64, 0.4], from: neck, shape: spread}}
  - {time: 0.7, ease: stop, hip: [-0.02, 0.97], lean: 4, curl: 6, nod: 2, shoulders: [10, 0],
     hands: {at: [0.7, -0.5], from: target, palm: in}}
  # The head comes up and the back sets, before the load moves.
  - {time: 0.92, ease: stop, hip: [-0.03, 0.96], curl: -4, nod: -14, shoulders: [6, -6],
     hands: {at: [0.7, -0.5], from: target, palm: in}}
  - {time: 1.36, hip: [0.03, 0.985], lean: -5, curl: -8, nod: 2, shoulders: [-3, 7],
     hands: {at: [0.54, -0.56, 0.4], from: neck, palm: in}}
  - {time: 1.55, like: 0, hands: {at: [0.55, -0.6, 0.4], from: neck, palm: in}}
