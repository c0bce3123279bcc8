# A speaker's nod: the chin lifts, and comes down on the stress.
version: 2
moment: 0.4
keys:
  - {time: 0, nod: 0, lean: 0, head_tilt: 0}
  - {time: 0.24, nod: -4, lean: -0.5}
  - {time: 0.4, ease: stop, nod: 8, lean: 1.2, head_tilt: 2}
  - {time: 0.62, nod: 0, lean: 0.6}
  - {time: 0.8, like: 0}
