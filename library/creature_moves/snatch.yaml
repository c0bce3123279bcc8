# Drops its head to an aim that is moving, with its jaws open, and throws it up again.
version: 2
moment: 0.3
lag: {tips: 0.06}
keys:
  - {time: 0, reach: {target: 0}, mouth: 0, nod: 0, chains: {ears: {bend: 0}}}
  - {time: 0.3, ease: stop, reach: {target: 1}, mouth: 0.9, chains: {ears: {bend: -15}}}
  - {time: 0.5, reach: {target: 1}, mouth: 0, nod: 0}
  - {time: 0.8, ease: stop, reach: {target: 0}, nod: -10, chains: {ears: {bend: 12}}}
  - {time: 0.95, like: 0}
