# A speaker cocks its head on the stress of a question.
version: 2
moment: 0.4
keys:
  - {time: 0, nod: 0, lean: 0, head_tilt: 0}
  - {time: 0.22, nod: -3, lean: -0.5, head_tilt: -1}
  - {time: 0.4, ease: stop, nod: 4, lean: 2.5, head_tilt: 8}
  - {time: 0.8, nod: -3, lean: 2, head_tilt: 9}
