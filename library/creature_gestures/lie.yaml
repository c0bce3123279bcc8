# Lies down on its belly, with its forelegs out before it.
version: 2
needs: [legs]
posture: true
loop: [1.35, 4.35]
lag: {head: 0.1, tips: 0.18}
keys:
  - {time: 0, hip: [0, 1], chest: 1, curl: 0, nod: 0,
     chains: {left_foreleg: {at: [0, 0]}, right_foreleg: {at: [0, 0]}, left_hind_leg: {at: [0, 0]},
              right_hind_leg: {at: [0, 0]}, neck: {bend: 0}, tail: {bend: 0}}}
  - {time: 0.13, chains: {left_hind_leg: {at: [0.18, 0.09, 0.05]}, right_hind_leg: {at: [0, 0]}}}
  - {time: 0.26, nod: 10, chains: {left_hind_leg: {at: [0.36, 0, 0.1]}, right_hind_leg: {at: [0.18, 0.09, 0.05]}}}
  - {time: 0.39, hip: [0, 0.8], chest: 0.94, curl: 12,
     chains: {right_hind_leg: {at: [0.36, 0, 0.1]}, left_foreleg: {at: [0, 0]}, neck: {bend: 18}}}
  - {time: 0.55, chains: {left_foreleg: {at: [0.25, 0.09]}, right_foreleg: {at: [0, 0]}}}
  - {time: 0.71, hip: [0, 0.34], chest: 0.7, chains: {left_foreleg: {at: [0.5, 0]}, right_foreleg: {at: [0.22, 0.09]}}}
  - {time: 0.87, chains: {right_foreleg: {at: [0.44, 0]}}}
  - {time: 1.1, ease: stop, hip: [0, 0.27], chest: 0.42, curl: 8, nod: 8, chains: {neck: {bend: 10}}}
  - {time: 1.35, hip: [0, 0.27], chest: 0.45, curl: 6, nod: 4,
     chains: {left_foreleg: {at: [0.5, 0]}, right_foreleg: {at: [0.44, 0]}, left_hind_leg: {at: [0.36, 0, 0.1]},
              right_hind_leg: {at: [0.36, 0, 0.1]}, neck: {bend: -4}, tail: {bend: -30}}}
  - {time: 2.85, chest: 0.47, curl: 10, nod: 2}
  - {time: 4.35, like: 1.35}
  - {time: 4.5, chest: 0.62, chains: {left_foreleg: {at: [0.3, 0.06]}, right_foreleg: {at: [0.44, 0]}, neck: {bend: 14}}}
  - {time: 4.65, hip: [0, 0.32], chains: {left_foreleg: {at: [0, 0]}, right_foreleg: {at: [0.22, 0.08]}}}
  - {time: 4.8, chest: 0.92, chains: {right_foreleg: {at: [0, 0]}, left_hind_leg: {at: [0.36, 0, 0.1]}}}
  - {time: 4.95, hip: [0.06, 0.85], chains: {left_hind_leg: {at: [0.18, 0.09, 0.05]}, right_hind_leg: {at: [0.36, 0, 0.1]}}}
  - {time: 5.08, chains: {left_hind_leg: {at: [0, 0]}, right_hind_leg: {at: [0.18, 0.09, 0.05]}}}
  - {time: 5.22, like: 0}
