# Cocks its head at the ground, and jabs at it with its beak.
version: 2
needs: [jaw, legs]
loop: [0.4, 0.9]
repeat: 3
lag: {tips: 0.05}
keys:
  - {time: 0, hip: [0, 1], lean: 0, reach: {ground: 0}, head_tilt: 0, mouth: 0, chains: {legs: {at: [0, 0]}, tail: {bend: 0}}}
  - {time: 0.2, ease: snap, lean: 4, reach: {ground: 0.1}, head_tilt: 24}
  - {time: 0.4, ease: stop, hip: [-0.04, 0.96], lean: 0, reach: {ground: 0.2}, head_tilt: 0, mouth: 0.1,
     chains: {tail: {bend: -6}}}
  - {time: 0.55, ease: stop, hip: [0.03, 0.92], reach: {ground: 0.9}, mouth: 0.45, chains: {tail: {bend: 14}}}
  - {time: 0.59, reach: {ground: 0.88}, mouth: 0}
  - {time: 0.76, ease: stop, reach: {ground: 0.3}, head_tilt: -6}
  - {time: 0.9, like: 0.4, ease: stop}
  - {time: 1.15, like: 0, ease: overshoot}
