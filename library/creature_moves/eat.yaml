# Tosses its head for a bite of what is in its mouth, and chews. The loop is one bite.
version: 2
moment: 0.55
loop: [0.25, 1.25]
lag: {tips: 0.07}
keys:
  - {time: 0, mouth: 0, nod: 0, eyes_shut: 0, chains: {neck: {bend: 0}, ears: {bend: 0}}}
  - {time: 0.25, ease: stop, mouth: 0, nod: 8, eyes_shut: 0, chains: {neck: {bend: 14}, ears: {bend: 8}}}
  - {time: 0.43, mouth: 0.65, nod: -14, chains: {neck: {bend: 4}, ears: {bend: -14}}}
  - {time: 0.55, ease: stop, mouth: 0, nod: 6, eyes_shut: 0.7, chains: {neck: {bend: 16}}}
  - {time: 0.72, mouth: 0.3, nod: 2}
  - {time: 0.88, mouth: 0, nod: 7}
  - {time: 1.05, mouth: 0.3, nod: 3, eyes_shut: 0.7}
  - {time: 1.25, like: 0.25, ease: stop}
  - {time: 1.55, like: 0}
