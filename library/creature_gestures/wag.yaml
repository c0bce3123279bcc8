# Wags its tail, and its hindquarters a little with that.
version: 2
needs: [tail]
loop: [0.3, 0.6]
repeat: 5
lag: {head: 0.05, tips: 0.05}
keys:
  - {time: 0, bend: 0, smile: 0, nod: 0, chains: {tail: {bend: 0, sway: 0}, ears: {bend: 0}}}
  - {time: 0.15, bend: 3, chains: {tail: {bend: -14, sway: -22}}}
  - {time: 0.3, bend: -5, smile: 0.7, nod: -6, chains: {tail: {bend: 26, sway: 42}, ears: {bend: 10}}}
  - {time: 0.45, bend: 5, nod: -4, chains: {tail: {bend: -30, sway: -42}}}
  - {time: 0.6, like: 0.3}
  - {time: 0.78, bend: 2, chains: {tail: {bend: -14, sway: -20}}}
  - {time: 1.05, like: 0}
