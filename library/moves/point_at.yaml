# Points at the aim. The loop lasts a second, so that its cycles are seconds.
version: 2
points: true
moment: 0.4
loop: [0.45, 1.45]
lag: {head: 0.04, hands: 0.04}
keys:
  - {time: 0, lean: 0, curl: 0, twist: 0, head_turn: 0, right_shoulder: [0, 0], right_hand: {at: [0.3, -0.7, 0.1], wag: 0}}
  # The finger is cocked by the shoulder, and thrown from there.
  - {time: 0.19, lean: -3, curl: -4, twist: -7, head_turn: 5, right_hand: {at: [0.5, -0.1, 0.12], wag: 15, shape: point}}
  - {time: 0.4, ease: stop, lean: 5, curl: 2, twist: 15, head_turn: -12, right_shoulder: [9, 5],
     right_hand: {at: [0.99, 0], from: target, wag: -6}}
  - {time: 0.45, like: 0.4}
  - {time: 0.85, lean: 3, twist: 12, head_turn: -10, right_hand: {at: [0.975, 0], from: target, wag: -10}}
  - {time: 1.45, like: 0.4}
