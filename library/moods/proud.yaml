# Chest out, with long steps. It stands with its elbows back.
version: 1
body: {lean: -6, curl: -20, head: -9, chest_turn: 1.7}
arms: {forward: -3, out: 4, elbow: 14, swing: 1.6}
legs: {step: 1.07, strike: 6, toe_out: 4}
standing:
  body: {lean: -5}
  arms: {forward: -44, out: 0, elbow: 72}
