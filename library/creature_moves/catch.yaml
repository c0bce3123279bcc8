# Stretches for the aim with its jaws wide, snaps them shut, and gives to the weight.
version: 2
moment: 0.3
lag: {tips: 0.06}
keys:
  - {time: 0, reach: {target: 0}, mouth: 0.2, nod: 0, chains: {ears: {bend: 0}}}
  - {time: 0.26, ease: stop, reach: {target: 1}, mouth: 1, chains: {ears: {bend: -20}}}
  - {time: 0.36, reach: {target: 1}, mouth: 0, nod: 0}
  - {time: 0.62, ease: stop, reach: {target: 0}, nod: 14, chains: {ears: {bend: 18}}}
  - {time: 0.9, like: 0, mouth: 0}
