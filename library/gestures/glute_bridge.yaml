# Lies down and lifts the hips into a bridge.
version: 2
seen_from: side
loop: [1.8, 3.7]
repeat: 2
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, nod: 0, mouth: 0, left_foot: [0.03, 0, 0.13], right_foot: [-0.02, 0, 0.13],
     hands: {at: [0.08, -0.97, 0.1], roll: 0, elbow: 0}}
  - {time: 0.14, hip: [0, 0.98], lean: 4, nod: 10}
  - {time: 0.6, hip: [-0.24, 0.34], lean: 38, curl: 30, nod: -12, left_hand: [0.9, 0, 0.15],
     right_hand: [0.7, -0.5, 0.3]}
  - {time: 0.95, hip: [-0.45, -0.02], lean: 2, curl: 34, nod: 10, hands: {at: [0.7, -0.4, 0.3], elbow: 0}}
  - {time: 1.36, lean: -56, curl: 34, nod: 30, hands: {at: [-0.46, 0, 0.36], from: ground, roll: -80, elbow: 25}}
  - {time: 1.8, ease: stop, hip: [-0.45, -0.02], lean: -89, curl: 0, nod: 4, mouth: 0, hands: {elbow: 70}}
  # The shoulders and the head stay where they lie, until knees, hips and shoulders are in line.
  - {time: 2.08, hip: [-0.47, 0.16], lean: -105, curl: 10, nod: 24}
  - {time: 2.42, hip: [-0.53, 0.32], lean: -120, curl: -8, nod: 44, mouth: 0.3}
  - {time: 2.85, hip: [-0.54, 0.335], lean: -121.5, curl: -12, nod: 46, mouth: 0.1}
  - {time: 3.27, like: 2.08, curl: 14}
  - {time: 3.7, like: 1.8, ease: stop}
  - {time: 4.08, like: 1.36}
  - {time: 4.42, like: 0.95, lean: 16}
  - {time: 4.76, like: 0.6, lean: 45}
  - {time: 5.22, hip: [0, 0.99], lean: 0, curl: -4, nod: -3, hands: [0.04, -0.96, 0.12]}
  - {time: 5.4, like: 0}
