# Bends from the hips for a low or a far catch, in stride. It is played smaller for one that is less so.
version: 2
moment: 0.3
keys:
  - {time: 0, hip: [0, 1], lean: 0, nod: 0}
  - {time: 0.3, hip: [-0.04, 0.94], lean: 60, nod: -40}
  - {time: 0.4, ease: stop, hip: [-0.06, 0.93], lean: 62}
  - {time: 1.0, like: 0}
