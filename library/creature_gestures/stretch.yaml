# Bows over its forelegs with a yawn, and then leans forward to stretch its hind legs.
version: 2
needs: [legs]
lag: {head: 0.1, tips: 0.16}
keys:
  - {time: 0, hip: [0, 1], chest: 1, curl: 0, nod: 0, mouth: 0, eyes_shut: 0,
     chains: {left_foreleg: {at: [0, 0]}, right_foreleg: {at: [0, 0]}, right_hind_leg: {at: [0, 0]}, neck: {bend: 0},
              tail: {bend: 0}, ears: {bend: 0}}}
  - {time: 0.16, hip: [0.04, 1], curl: 8, chains: {left_foreleg: {at: [0.24, 0.1]}, right_foreleg: {at: [0, 0]}}}
  - {time: 0.32, chest: 0.88, nod: 6, chains: {left_foreleg: {at: [0.47, 0]}, right_foreleg: {at: [0.22, 0.1]}}}
  - {time: 0.48, mouth: 0, eyes_shut: 0, chains: {right_foreleg: {at: [0.45, 0]}}}
  - {time: 1.1, hip: [-0.1, 0.96], chest: 0.6, curl: -26, nod: -20, mouth: 0.7, eyes_shut: 1,
     chains: {neck: {bend: -14}, tail: {bend: 10}, ears: {bend: -25}}}
  - {time: 1.6, ease: stop, hip: [-0.13, 0.95], chest: 0.57, curl: -32, nod: -28, mouth: 1, eyes_shut: 1,
     chains: {left_foreleg: {at: [0.47, 0]}, right_foreleg: {at: [0.45, 0]}, tail: {bend: 22}}}
  - {time: 1.9, mouth: 0, chains: {right_hind_leg: {at: [0, 0]}}}
  - {time: 2.4, hip: [0.36, 0.86], chest: 1, curl: -22, nod: -8, eyes_shut: 0.8,
     chains: {neck: {bend: 8}, tail: {bend: -25}, right_hind_leg: {at: [-0.3, 0.2]}}}
  - {time: 2.8, ease: stop, hip: [0.4, 0.85], curl: -24,
     chains: {right_hind_leg: {at: [-0.4, 0.3]}, left_foreleg: {at: [0.47, 0]}}}
  - {time: 3.1, hip: [0.2, 0.95], chest: 0.94, eyes_shut: 0,
     chains: {right_hind_leg: {at: [0, 0]}, left_foreleg: {at: [0.47, 0]}}}
  - {time: 3.24, curl: 6, chains: {left_foreleg: {at: [0.24, 0.1]}, right_foreleg: {at: [0.45, 0]}}}
  - {time: 3.38, chains: {left_foreleg: {at: [0, 0]}, right_foreleg: {at: [0.22, 0.1]}}}
  - {time: 3.55, like: 0}
