# Lies down and does sit-ups.
version: 2
seen_from: side
loop: [1.7, 3.4]
repeat: 2
lag: {head: 0.05}
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, nod: 0, brows: 0, mouth: 0, left_foot: [0.04, 0], right_foot: [-0.02, 0],
     hands: [0.08, -0.97, 0.1]}
  - {time: 0.14, hip: [0, 0.98], lean: 4, nod: 8}
  - {time: 0.6, hip: [-0.26, 0.34], lean: 40, curl: 32, nod: -14, left_hand: [0.92, 0.1, 0.15],
     right_hand: [0.4, -0.75, 0.35]}
  - {time: 0.96, hip: [-0.55, -0.02], lean: 8, curl: 38, nod: 8, left_hand: [0.88, -0.15, 0.18],
     right_hand: {at: [-0.46, 0, 0.32], from: ground}}
  - {time: 1.3, hip: [-0.55, -0.02], lean: -44, curl: 36, nod: 24, hands: [0.55, -0.1, 0.3]}
  - {time: 1.7, ease: stop, lean: -87, curl: 2, nod: 8, brows: 0, mouth: 0,
     hands: {at: [-0.25, -0.05, 1.2], from: head, elbow: [1, 0, 0.7]}}
  # The chin tucks and the back peels off the floor. It is slowest where it is hardest.
  - {time: 1.95, lean: -72, curl: 34, nod: 26, brows: -0.8}
  - {time: 2.45, lean: 16, curl: 42, nod: 14, mouth: 0.45,
     hands: {at: [-0.25, -0.05, 1.2], from: head, elbow: [1, -0.2, 0.35]}}
  - {time: 2.6, lean: 13, curl: 34, nod: 4}
  - {time: 3.05, lean: -54, curl: 36, nod: 22, brows: -0.4, mouth: 0.1}
  - {time: 3.4, like: 1.7, ease: stop}
  # One arm is thrown forward and the other pushes, which carries the body onto its feet.
  - {time: 3.72, lean: -48, curl: 38, nod: 26, hands: [0.65, -0.2, 0.3]}
  - {time: 4.02, like: 0.96, lean: 20}
  - {time: 4.38, like: 0.6, lean: 46}
  - {time: 4.85, hip: [0, 0.99], lean: 0, curl: -4, nod: -3, hands: [0.04, -0.96, 0.12]}
  - {time: 5.05, like: 0}
