# Lies dead at full length.
version: 2
posture: true
loop: [0, 1]
keys:
  - {time: 0, hip: [0, 0], chains: {neck: {toward: [1, 0]}, spine: {toward: [1, 0]}}}
  - {time: 1, like: 0}
