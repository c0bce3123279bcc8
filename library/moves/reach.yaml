# Puts a hand on the aim. The loop lasts a second, so that its cycles are seconds.
version: 2
moment: 0.55
loop: [0.55, 1.55]
lag: {head: 0.05, hands: 0.04}
keys:
  - {time: 0, lean: 0, curl: 0, twist: 0, head_turn: 0, right_shoulder: [0, 0],
     right_hand: {at: [0.2, -0.88, 0.1], roll: 0, wrist: 0}}
  - {time: 0.2, lean: -2, twist: -5, right_hand: {at: [0.42, -0.5, 0.12], wrist: 15, shape: flat}}
  - {time: 0.55, ease: stop, lean: 4, curl: 4, twist: 13, head_turn: -10, right_shoulder: [9, 4],
     right_hand: {at: [0.85, -0.2], from: target, roll: -45, wrist: -20}}
  - {time: 1.05, lean: 3, twist: 11}
  - {time: 1.55, like: 0.55, ease: stop}
  - {time: 1.9, like: 0, right_hand: {at: [0.36, -0.75, 0.1], shape: relaxed}}
