# Lies down on its belly, with its forelegs out before it.
version: 2
needs: [legs]
posture: true
loop: [1.4, 4.35]
lag: {head: 0.1, tips: 0.1}
keys:
  - {time: 0, hip: [0, 1], chest: 1, curl: 0, nod: 0,
     chains: {left_foreleg: {at: [0, 0]}, right_foreleg: {at: [0, 0]}, left_hind_leg: {at: [0, 0]},
              right_hind_leg: {at: [0, 0]}, neck: {bend: 0}, tail: {toward: rest}}}
  - {time: 0.13, chains: {left_hind_leg: {at: [0.18, 0.09, 0.05]}, right_hind_leg: {at: [0, 0]}}}
  - {time: 0.26, nod: 10, chains: {left_hind_leg: {at: [0.36, 0, 0.1]}, right_hind_leg: {at: [0.18, 0.09, 0.05]}}}
  - {time: 0.39, hip: [0, 0.8], chest: 0.94, curl: 12,
     chains: {right_hind_leg: {at: [0.36, 0, 0.1]}, left_foreleg: {at: [0, 0]}, neck: {bend: 18}}}
  - {time: 0.55, chains: {left_foreleg: {at: [0.25, 0.09]}, right_foreleg: {at: [0, 0]}}}
  - {time: 0.71, hip: [0, 0.34], chest: 0.78,
     chains: {left_foreleg: {at: [0.5, 0], free: 0}, right_foreleg: {at: [0.22, 0.09]}, tail: {toward: [-1, 0.1]}}}
  - {time: 0.87, chains: {right_foreleg: {at: [0.44, 0], free: 0}}}
  - {time: 1.0, chest: 0.62, chains: {left_foreleg: {free: 1}}}
  - {time: 1.22, ease: stop, hip: [0, 0.27], chest: 0.44, curl: 8, nod: 8,
     chains: {neck: {bend: 10}, left_foreleg: {free: 1}, right_foreleg: {free: 1}}}
  - {time: 1.4, hip: [0, 0.27], chest: 0.46, curl: 6, nod: 4,
     chains: {left_foreleg: {at: [0.5, 0], free: 1, toward: [[-0.22, -1], [1, -0.36], [1, -0.36]]},
              right_foreleg: {at: [0.44, 0], free: 1, toward: [[-0.4, -1], [1, -0.36], [1, -0.36]]},
              left_hind_leg: {at: [0.36, 0, 0.1]}, right_hind_leg: {at: [0.36, 0, 0.1]}, neck: {bend: -2},
              tail: {toward: [-1, -0.1]}}}
  - {time: 2.85, chest: 0.48, curl: 10, nod: 2}
  - {time: 4.35, like: 1.4}
  - {time: 4.6, chest: 0.72, chains: {left_foreleg: {at: [0.5, 0], free: 0}, right_foreleg: {free: 0}, neck: {bend: 14}}}
  - {time: 4.73, chains: {left_foreleg: {at: [0.25, 0.08]}, right_foreleg: {at: [0.44, 0]}}}
  - {time: 4.86, hip: [0, 0.34],
     chains: {left_foreleg: {at: [0, 0]}, right_foreleg: {at: [0.22, 0.08]}, tail: {toward: [-1, 0.2]}}}
  - {time: 5.0, chest: 0.94, chains: {right_foreleg: {at: [0, 0]}, left_hind_leg: {at: [0.36, 0, 0.1]}}}
  - {time: 5.14, hip: [0.06, 0.85],
     chains: {left_hind_leg: {at: [0.18, 0.09, 0.05]}, right_hind_leg: {at: [0.36, 0, 0.1]}}}
  - {time: 5.27, chains: {left_hind_leg: {at: [0, 0]}, right_hind_leg: {at: [0.18, 0.09, 0.05]}}}
  - {time: 5.41, like: 0}
