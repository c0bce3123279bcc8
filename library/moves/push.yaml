# Sinks, and shoves the aim with both hands as the legs drive.
version: 2
moment: 0.54
lag: {head: 0.05}
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, nod: 0, shoulders: [0, 0],
     hands: {at: [0.35, -0.6, 0.1], roll: 0, wrist: 0, elbow: 0, shape: spread}}
  - {time: 0.29, ease: stop, hip: [-0.09, 0.92], lean: -2, curl: 14, nod: 8, shoulders: [-10, 8],
     hands: {at: [0.32, -0.2, 0.14], roll: -75, wrist: -40, elbow: 20}}
  - {time: 0.4, hip: [-0.01, 0.93], lean: 4}
  - {time: 0.52, ease: stop, hip: [0.08, 0.96], lean: 11, curl: 2, nod: -6, shoulders: [8, 6],
     hands: {at: [0.82, 0.05], from: target, wrist: -65}}
  - {time: 0.57, hands: {at: [0.82, 0.05], from: target}}
  - {time: 0.72, ease: stop, hip: [0.12, 0.94], lean: 22, curl: -6, nod: -14, shoulders: [16, 10],
     hands: {at: [0.94, 0.26, 0.04], roll: -80, wrist: -55}}
  - {time: 1.1, like: 0, lean: 3, hands: {at: [0.45, -0.62, 0.1], shape: relaxed}}
