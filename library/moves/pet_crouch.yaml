# Gets down to an animal, in step with `pet`. It is played smaller for a taller one.
version: 2
loop: [0.9, 1.9]
keys:
  - {time: 0, hip: [0, 1], lean: 0, nod: 0}
  - {time: 0.75, ease: stop, hip: [-0.16, 0.36], lean: 24, nod: -16}
  - {time: 0.9, like: 0.75}
  - {time: 1.9, like: 0.75, ease: stop}
  - {time: 2.05, lean: 27, hip: [-0.13, 0.38]}
  - {time: 2.65, like: 0}
