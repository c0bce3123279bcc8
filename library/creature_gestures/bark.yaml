# Barks twice, or mews, neighs or chirps: it draws back, and throws its head forward with its jaws wide.
version: 2
needs: [jaw]
loop: [0.22, 0.68]
repeat: 2
lag: {head: 0.02, tips: 0.06}
keys:
  - {time: 0, hip: [0, 1], chest: 1, nod: 0, mouth: 0, brows: 0,
     chains: {neck: {bend: 0}, tail: {bend: 0}, ears: {bend: 0}}}
  - {time: 0.22, ease: stop, hip: [-0.06, 0.96], chest: 0.93, nod: 12, mouth: 0, brows: -0.4,
     chains: {neck: {bend: -10}, tail: {bend: -6}, ears: {bend: 10}}}
  - {time: 0.33, hip: [0.06, 0.98], chest: 1, nod: -32, mouth: 1,
     chains: {neck: {bend: 16}, tail: {bend: 22}, ears: {bend: -25}}}
  - {time: 0.42, hip: [0.05, 0.98], nod: -28, mouth: 0.85, chains: {neck: {bend: 13}}}
  - {time: 0.52, nod: -4, mouth: 0.05}
  - {time: 0.68, like: 0.22, ease: stop}
  - {time: 1.0, like: 0}
