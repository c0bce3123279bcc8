# Gets down to somebody shorter. It is played smaller for one who is less so, and its loop lasts a second.
version: 2
loop: [0.6, 1.6]
keys:
  - {time: 0, hip: [0, 1], lean: 0, nod: 0}
  - {time: 0.6, ease: stop, hip: [-0.12, 0.46], lean: 20, nod: -14}
  - {time: 1.6, like: 0.6, ease: stop}
  - {time: 2.15, like: 0}
