# Settles down on its legs.
version: 2
needs: [legs]
posture: true
loop: [0.8, 3.2]
lag: {head: 0.08, tips: 0.12}
keys:
  - {time: 0, hip: [0, 1], lean: 0, tilt: 0, nod: 0, chains: {legs: {at: [0, 0]}, neck: {bend: 0}, tail: {bend: 0}}}
  - {time: 0.14, ease: stop, hip: [0, 1.02], lean: 4}
  - {time: 0.45, hip: [0, 0.5], lean: -3, tilt: 6, nod: 8}
  - {time: 0.62, tilt: -5}
  - {time: 0.8, hip: [0, 0.54], lean: -6, tilt: 0, nod: 14, chains: {neck: {bend: -8}, tail: {bend: 22}}}
  - {time: 2.0, hip: [0, 0.56]}
  - {time: 3.2, like: 0.8}
  - {time: 3.34, hip: [0.02, 0.52], lean: 5}
  - {time: 3.7, like: 0}
