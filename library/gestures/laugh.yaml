# Rocks with laughter, holding the belly.
version: 2
mood: happy
loop: [0.5, 0.76]
lag: {head: 0.04, hands: 0.03}
spares: both
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, nod: 0, head_tilt: 0, mouth: 0, eyes_shut: 0, smile: 0, shoulders: [0, 0],
     hands: {at: [0.08, -0.97, 0.1], elbow: 0, roll: 0, wrist: 0, wag: 0}}
  # A snort forward, and then the head goes back.
  - {time: 0.18, hip: [-0.02, 0.98], lean: 6, curl: 12, nod: 10, shoulders: [5, 12], mouth: 0, eyes_shut: 0.5, smile: 1}
  - {time: 0.5, hip: [0.06, 0.975], lean: -11, curl: -20, nod: -22, head_tilt: 5, shoulders: [-2, 14], mouth: 1,
     eyes_shut: 1,
     right_hand: {at: [0.26, 0.3, 0.1], from: hip, palm: back, fingers: in, elbow: [-0.4, 0, 1], shape: flat},
     left_hand: {at: [0.1, -0.74, 0.42], shape: spread}}
  - {time: 0.63, hip: [0.05, 0.955], lean: -8, curl: -11, nod: -15, shoulders: [0, 2], mouth: 0.5}
  - {time: 0.76, like: 0.5}
  - {time: 0.89, like: 0.63}
  - {time: 1.02, like: 0.5, left_hand: [0.45, -0.3, 0.35]}
  # Doubled over, it slaps its thigh.
  - {time: 1.34, hip: [-0.12, 0.92], lean: 26, curl: 30, nod: 0, head_tilt: -6, shoulders: [8, 4], mouth: 1,
     right_hand: {at: [0.26, 0.3, 0.1], from: hip, palm: back, fingers: in, elbow: [-0.4, 0, 1]},
     left_hand: {at: [0.12, -0.92, 0.06], roll: -70}}
  - {time: 1.48, hip: [-0.11, 0.94], lean: 21, curl: 22, shoulders: [6, 14], mouth: 0.5, left_hand: [0.36, -0.7, 0.16]}
  - {time: 1.62, like: 1.34, eyes_shut: 1, smile: 1}
  - {time: 1.95, hip: [0.01, 1], lean: -3, curl: -6, nod: -5, mouth: 0.3, eyes_shut: 0, hands: {shape: relaxed}}
  - {time: 2.2, like: 0}
