# Walks backwards, toes first, with a look over the shoulder.
version: 1
speed: 0.65
backward: true
body: {lean: 2, glance: 50}
arms: {forward: 6, out: 4, elbow: 16, swing: 0.9}
