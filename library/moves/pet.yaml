# Puts out a flat hand to stroke an animal. A hold then keeps the palm on its coat.
version: 2
moment: 0.9
loop: [0.9, 1.9]
spares: left
lag: {head: 0.06, hands: 0.05}
keys:
  - {time: 0, lean: 0, curl: 0, twist: 0, nod: 0, head_tilt: 0, smile: 0, right_shoulder: [0, 0],
     right_hand: {at: [0.15, -0.92, 0.1], roll: 0, wrist: 0}}
  - {time: 0.4, lean: -1, nod: 10, twist: -4, right_hand: {at: [0.5, -0.4, 0.12], roll: -60, wrist: -20, shape: flat}}
  - {time: 0.9, ease: stop, lean: 3, curl: 8, twist: 10, nod: 6, head_tilt: 6, smile: 0.8, right_shoulder: [8, 2],
     right_hand: {at: [0.8, -0.1, 0.05], roll: -85, wrist: 0}}
  - {time: 1.4, lean: 5, twist: 13, head_tilt: 9}
  - {time: 1.9, like: 0.9, ease: stop}
  - {time: 2.15, lean: 1, right_hand: {at: [0.55, -0.4, 0.1], roll: -50, wrist: -15, shape: relaxed}}
  - {time: 2.65, like: 0}
