# Begs, with clasped hands.
version: 2
mood: sad
loop: [0.7, 1.1]
repeat: 3
lag: {head: 0.07}
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, nod: 0, head_tilt: 0, mouth: 0, brows: 0, shoulders: [0, 0],
     hands: {at: [0.08, -0.97, 0.1], elbow: 0}}
  - {time: 0.3, hip: [0.01, 1], lean: -5, curl: -10, nod: -4, shoulders: [-5, 10],
     hands: {at: [0.42, -0.4, 0.34], shape: spread}}
  # It makes itself small, and looks up from there.
  - {time: 0.7, hip: [-0.1, 0.87], lean: 16, curl: 10, nod: -28, head_tilt: 12, shoulders: [12, 18], brows: 1,
     mouth: 0.2, left_hand: {at: [0.5, 0.02, 0.05], from: neck, elbow: 20, shape: fist},
     right_hand: {at: [0, 0, 0.07], from: other_hand, elbow: 20, shape: fist}}
  - {time: 0.9, hip: [-0.11, 0.84], lean: 19, head_tilt: 15, mouth: 0.4,
     left_hand: {at: [0.62, -0.06, 0.05], from: neck}}
  - {time: 1.1, like: 0.7}
  - {time: 1.45, hands: {at: [0.4, -0.62, 0.06], shape: relaxed}}
  - {time: 1.8, like: 0}
