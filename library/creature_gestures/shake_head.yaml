# Shakes its head, so that its ears fly.
version: 2
loop: [0.3, 0.76]
repeat: 2
lag: {head: 0.04, tips: 0.08}
keys:
  - {time: 0, head_turn: 0, head_tilt: 0, nod: 0, eyes_shut: 0, chains: {neck: {bend: 0, sway: 0}, ears: {sway: 0}}}
  - {time: 0.12, head_turn: -10, nod: 4}
  - {time: 0.3, head_turn: 32, head_tilt: 10, nod: 7, eyes_shut: 0.6, chains: {neck: {bend: 8, sway: 12}, ears: {sway: 22}}}
  - {time: 0.53, head_turn: -32, head_tilt: -10, chains: {neck: {sway: -12}, ears: {sway: 8}}}
  - {time: 0.76, like: 0.3}
  - {time: 0.97, head_turn: -12, head_tilt: -4, chains: {neck: {sway: -5}}}
  - {time: 1.2, like: 0}
