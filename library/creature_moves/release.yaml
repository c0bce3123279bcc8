# Dips its head, and lets what is in its mouth fall.
version: 2
moment: 0.45
lag: {tips: 0.08}
keys:
  - {time: 0, reach: {ground: 0}, mouth: 0, nod: 0}
  - {time: 0.36, reach: {ground: 0.5}, mouth: 0}
  - {time: 0.5, ease: stop, reach: {ground: 0.55}, mouth: 0.7, nod: 0}
  - {time: 0.85, reach: {ground: 0}, mouth: 0.1, nod: -6}
  - {time: 1.0, like: 0}
