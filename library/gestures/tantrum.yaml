# Stamps both feet in turn, and beats the air.
version: 2
mood: angry
loop: [0.4, 1.04]
repeat: 3
lag: {head: 0.05, hands: 0.04}
keys:
  - {time: 0, hip: [0, 1], lean: 0, tilt: 0, curl: 0, twist: 0, nod: 0, head_turn: 0, mouth: 0, eyes_shut: 0,
     shoulders: [0, 0], feet: {at: [0, 0, 0.11], knee: 0}, hands: [0.08, -0.97, 0.1]}
  - {time: 0.2, hip: [-0.03, 0.93], lean: 8, curl: 20, nod: 12, shoulders: [8, 22], eyes_shut: 1, mouth: 0,
     feet: {at: [0, 0, 0.11]}, hands: {at: [0.25, -0.7, 0.2], shape: fist}}
  - {time: 0.4, hip: [0, 0.97, 0.06], lean: -4, tilt: 5, curl: -12, twist: -10, nod: -20, head_turn: 14,
     shoulders: [0, 16], mouth: 1, eyes_shut: 1, left_foot: [0, 0, 0.11], right_foot: {at: [0.12, 0.26, 0.2], knee: 20},
     left_hand: {at: [0.4, -0.06, 0.34]}, right_hand: {at: [-0.05, -0.84, 0.4]}}
  - {time: 0.56, hip: [-0.02, 0.9], lean: 4, tilt: 0, curl: 6, feet: {at: [0, 0, 0.11], knee: 10}, mouth: 0.7}
  - {time: 0.72, like: 0.4, hip: [0, 0.97, -0.06], tilt: -5, twist: 10, head_turn: -14,
     right_foot: {at: [0, 0, 0.11], knee: 0}, left_foot: {at: [0.12, 0.26, 0.2], knee: 20},
     right_hand: {at: [0.4, -0.06, 0.34]}, left_hand: {at: [-0.05, -0.84, 0.4]}}
  - {time: 0.88, like: 0.56}
  - {time: 1.04, like: 0.4}
  # One last stamp, and a sulk.
  - {time: 1.22, hip: [-0.04, 0.89], lean: 10, tilt: 0, curl: 24, twist: 0, nod: 8, head_turn: 0, mouth: 0.2,
     feet: {at: [0, 0, 0.11], knee: 0}, hands: {at: [-0.15, -0.92, 0.28]}}
  - {time: 1.7, like: 0, hands: {shape: relaxed}}
