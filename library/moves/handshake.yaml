# Shakes the hand that is at the aim. The pump is how far the hand leaves that for a place above or below.
version: 2
moment: 0.5
loop: [0.55, 0.91]
spares: left
lag: {head: 0.05, hands: 0.03}
keys:
  - {time: 0, lean: 0, curl: 0, twist: 0, head_turn: 0, nod: 0, smile: 0,
     right_hand: {at: [0.2, -0.86, 0.12], wag: 0, shape: flat}}
  - {time: 0.2, lean: -2, twist: -5, nod: -4, right_hand: [0.42, -0.58, 0.16]}
  - {time: 0.5, lean: 4, curl: 5, twist: 12, head_turn: -10, nod: -3, smile: 0.6,
     right_hand: {at: [0.7, -0.42, -0.15], from: target, wag: 0, shape: grip}}
  - {time: 0.55, like: 0.5}
  - {time: 0.64, curl: 3, nod: -5, right_hand: {at: [0.7, -0.33, -0.15], from: target, wag: -12}}
  - {time: 0.82, curl: 8, nod: 4, right_hand: {at: [0.7, -0.51, -0.15], from: target, wag: 12}}
  - {time: 0.91, like: 0.5}
  - {time: 1.21, like: 0, right_hand: {at: [0.4, -0.7, 0.08], shape: relaxed}}
