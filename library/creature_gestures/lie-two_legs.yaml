# Sinks onto its belly, and droops its head.
version: 2
needs: [legs]
posture: true
loop: [1.0, 4.0]
lag: {head: 0.12, tips: 0.14}
keys:
  - {time: 0, hip: [0, 1], lean: 0, nod: 0, eyes_shut: 0, chains: {legs: {at: [0, 0]}, neck: {bend: 0}, tail: {bend: 0}}}
  - {time: 0.16, ease: stop, hip: [0, 1.02], nod: -6}
  - {time: 0.7, ease: stop, hip: [0, 0.36], lean: 12, nod: 6, chains: {neck: {bend: 22}}}
  - {time: 1.0, hip: [0, 0.38], lean: 10, nod: -10, eyes_shut: 0.5, chains: {neck: {bend: 16}, tail: {bend: 10}}}
  - {time: 2.5, hip: [0, 0.41]}
  - {time: 4.0, like: 1.0}
  - {time: 4.2, hip: [0, 0.42], lean: 0, nod: -8, eyes_shut: 0, chains: {neck: {bend: -6}}}
  - {time: 4.6, like: 0}
