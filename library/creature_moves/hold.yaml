# Carries something in its mouth, with its head a little high.
version: 2
loop: [0, 1]
keys:
  - {time: 0, mouth: 0.3, nod: -5}
  - {time: 1, like: 0}
