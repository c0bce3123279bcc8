# Has both forearms under somebody, with the palms up.
version: 2
loop: [0, 1]
keys:
  - {time: 0, nod: 4, shoulders: [4, 4], hands: {at: [0.5, -0.55, 0.25], roll: 70, shape: spread}}
  - {time: 1, like: 0}
