# Gets up from a fall: turns over onto its belly, spreads its legs, and pushes up on them all.
version: 2
keys:
  - {time: 0, hip: [0, 0.3], lean: 0}
  - {time: 1.1, like: 0}
  - {time: 1.3, hip: [0, 0.6], lean: -8}
  - {time: 1.7, ease: overshoot, hip: [0, 1], lean: 0}
