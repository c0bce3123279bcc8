# Dips and leans for a catch that is low or far. It is played smaller for one that is less so.
version: 2
moment: 0.3
keys:
  - {time: 0, hip: [0, 1], lean: 0, nod: 0}
  - {time: 0.3, hip: [-0.04, 0.6], lean: 50, nod: -30}
  - {time: 0.4, ease: stop, hip: [-0.08, 0.56], lean: 52}
  - {time: 1.0, like: 0}
