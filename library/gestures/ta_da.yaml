# Flings both arms wide, on a slant: ta-da!
version: 2
mood: happy
loop: [0.75, 1.35]
lag: {head: 0.06, hands: 0.06}
keys:
  - {time: 0, hip: [0, 1], lean: 0, tilt: 0, curl: 0, bend: 0, twist: 0, nod: 0, head_tilt: 0, mouth: 0, eyes_shut: 0,
     brows: 0, shoulders: [0, 0], hands: {at: [0.08, -0.97, 0.1], elbow: 0, roll: 0, wrist: 0, wag: 0, close: 0}}
  - {time: 0.3, ease: stop, hip: [-0.06, 0.9], lean: 13, curl: 24, twist: 16, nod: 12, shoulders: [14, 4],
     eyes_shut: 0.8, hands: {at: [0.44, -0.42, -0.12], elbow: 30, shape: fist}}
  # The two arms make one line through the shoulders.
  - {time: 0.75, ease: overshoot, hip: [0.04, 0.98, -0.07], lean: -6, tilt: 8, curl: -22, bend: 14, twist: -6, nod: -8,
     head_tilt: -12, shoulders: [-10, 8], mouth: 0.8, brows: 1, eyes_shut: 0,
     right_hand: {at: [0.22, 0.44, 0.86], palm: ahead, wrist: -20, elbow: 0, close: 70, shape: spread},
     left_hand: {at: [-0.1, -0.34, 0.92], palm: ahead, wrist: -20, elbow: 0, close: -55, shape: spread}}
  # The hands shimmer.
  - {time: 0.9, hands: {wag: 16}}
  - {time: 1.05, curl: -25, hands: {wag: -12}}
  - {time: 1.2, hands: {wag: 16}}
  - {time: 1.35, like: 0.75}
  - {time: 1.65, mouth: 0.1, hands: {at: [0.2, -0.7, 0.5], roll: 20, shape: relaxed}}
  - {time: 1.95, like: 0}
