# Brings its mouth to the aim, and takes or leaves what is there. Its moment is that of a person's `grab`.
version: 2
moment: 0.7
lag: {tips: 0.08}
keys:
  - {time: 0, reach: {target: 0}, mouth: 0, nod: 0, chains: {ears: {bend: 0}, tail: {bend: 0}}}
  - {time: 0.14, ease: stop, reach: {target: 0}, nod: -6, chains: {ears: {bend: 14}}}
  - {time: 0.48, mouth: 0.7, nod: 0}
  - {time: 0.6, ease: stop, reach: {target: 1}, mouth: 0.7, chains: {tail: {bend: 16}}}
  - {time: 0.76, ease: stop, reach: {target: 1}, mouth: 0}
  - {time: 1.14, reach: {target: 0}, nod: -9, chains: {ears: {bend: -12}}}
  - {time: 1.3, like: 0}
