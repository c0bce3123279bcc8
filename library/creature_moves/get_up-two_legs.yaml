# Gets up from a fall: rolls onto its feet, squats over them, and rises.
version: 2
lag: {head: 0.07}
keys:
  - {time: 0, hip: [0, 0.45], lean: 18, nod: -10}
  - {time: 1, like: 0}
  - {time: 1.15, hip: [0.03, 0.5], lean: 24, nod: -14}
  - {time: 1.5, ease: overshoot, hip: [0, 1], lean: 0, nod: 0}
  - {time: 1.6}
