# Springs a step in any direction, and keeps its guard.
version: 2
link: 0.3
lunge: {to: 0.25, least: -1, most: 1}
lag: {head: 0.04, arms: 0.04}
keys:
  - {time: 0}
  - {time: 0.12, hip: [0.02, 0.85], lean: 8, curl: 10, right_foot: {pitch: -35}, left_hand: [0.66, 0.07, 0.22]}
  - {time: 0.29, hip: [0.02, 0.75], lean: 12, curl: 18, right_foot: {pitch: -20}}
  - {time: 0.36, like: 0}
