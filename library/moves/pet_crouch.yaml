# Gets down to an animal, in step with `pet`. It is played smaller for a taller one.
version: 2
moment: 0.9
loop: [0.9, 1.9]
keys:
  - {time: 0, hip: [0, 1], lean: 0, nod: 0}
  - {time: 0.75, ease: stop, hip: [-0.14, 0.36], lean: 40, nod: -24}
  - {time: 0.9, like: 0.75}
  - {time: 1.9, like: 0.75, ease: stop}
  - {time: 2.05, lean: 42, hip: [-0.12, 0.39]}
  - {time: 2.65, like: 0}
