# Nods, from the neck.
version: 2
loop: [0.2, 0.66]
repeat: 2
lag: {head: 0.05, tips: 0.08}
keys:
  - {time: 0, nod: 0, chains: {neck: {bend: 0}, ears: {bend: 0}}}
  - {time: 0.2, nod: -12, chains: {neck: {bend: -7}, ears: {bend: -8}}}
  - {time: 0.42, nod: 18, chains: {neck: {bend: 16}, ears: {bend: 14}}}
  - {time: 0.66, like: 0.2}
  - {time: 0.95, like: 0}
