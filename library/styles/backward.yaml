# Walks backwards, toes first, with a look over the shoulder.
version: 1
speed: 0.65
backward: true
body: {lean: 2, glance: 50}
arms: {out: 5, elbow: 10, swing: 1.1}
legs: {step: 1.12}
