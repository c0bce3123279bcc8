# Scratches the head, puzzled.
version: 2
mood: confused
loop: [0.7, 0.96]
repeat: 3
lag: {head: 0.06, hands: 0.04}
keys:
  - {time: 0, bend: 0, curl: 0, nod: 0, head_tilt: 0, right_shoulder: [0, 0],
     right_hand: {at: [0.2, -0.9, 0.12], elbow: 0}}
  - {time: 0.35, curl: -4, nod: -4, right_hand: {at: [0.4, 0.1, 0.42], shape: grip}}
  - {time: 0.7, bend: 8, curl: 8, nod: 8, head_tilt: -10, right_shoulder: [0, 16],
     right_hand: {at: [-0.3, 0.8, 0.85], from: head, elbow: 25}}
  - {time: 0.83, right_hand: {at: [-0.55, 0.45, 0.95], from: head}}
  - {time: 0.96, like: 0.7}
  - {time: 1.3, right_hand: {at: [0.4, -0.2, 0.36], shape: relaxed}}
  - {time: 1.65, like: 0}
