# Holds out what is in its mouth to the aim, and lets go. Its moment is that of a person's `grab`.
version: 2
moment: 0.7
lag: {tips: 0.08}
keys:
  - {time: 0, reach: {target: 0}, mouth: 0, nod: 0, brows: 0, chains: {ears: {bend: 0}, tail: {bend: 0}}}
  - {time: 0.14, ease: stop, reach: {target: 0}, nod: 6}
  - {time: 0.52, ease: stop, reach: {target: 1}, mouth: 0, nod: 0, brows: 0.6, chains: {ears: {bend: 14}, tail: {bend: 20}}}
  - {time: 0.78, ease: stop, reach: {target: 1}, mouth: 0.6}
  - {time: 1.1, reach: {target: 0}, mouth: 0.2, nod: -6}
  - {time: 1.3, like: 0}
