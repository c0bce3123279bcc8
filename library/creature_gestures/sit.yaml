# Sits on its haunches.
version: 2
needs: [legs]
posture: true
loop: [0.95, 3.35]
lag: {head: 0.08, tips: 0.14}
keys:
  - {time: 0, hip: [0, 1], chest: 1, curl: 0, nod: 0,
     chains: {left_foreleg: {at: [0, 0]}, right_foreleg: {at: [0, 0]},
              left_hind_leg: {at: [0, 0]}, right_hind_leg: {at: [0, 0]}, neck: {bend: 0}, tail: {bend: 0}}}
  - {time: 0.12, hip: [0.04, 1], chains: {left_hind_leg: {at: [0.2, 0.1, 0.03]}, right_hind_leg: {at: [0, 0]}}}
  - {time: 0.24, nod: 6, chains: {left_hind_leg: {at: [0.42, 0, 0.06]}, right_hind_leg: {at: [0.2, 0.1, 0.03]}}}
  - {time: 0.36, hip: [0.08, 0.78], chains: {right_hind_leg: {at: [0.42, 0, 0.06]}, left_foreleg: {at: [0, 0]}}}
  - {time: 0.48, chains: {left_foreleg: {at: [-0.07, 0.07]}, right_foreleg: {at: [0, 0]}}}
  - {time: 0.6, chains: {left_foreleg: {at: [-0.15, 0]}, right_foreleg: {at: [-0.06, 0.07]}}}
  - {time: 0.72, ease: stop, hip: [0.06, 0.27], chest: 0.96, curl: 18, nod: 20,
     chains: {right_foreleg: {at: [-0.12, 0]}, neck: {bend: 24}}}
  - {time: 0.95, hip: [0.06, 0.29], chest: 1, curl: 12, nod: 17,
     chains: {left_foreleg: {at: [-0.15, 0]}, right_foreleg: {at: [-0.12, 0]}, left_hind_leg: {at: [0.42, 0, 0.06]},
              right_hind_leg: {at: [0.42, 0, 0.06]}, neck: {bend: 20}, tail: {bend: 25}}}
  - {time: 2.15, curl: 9, nod: 15, chains: {tail: {bend: 33}}}
  - {time: 3.35, like: 0.95}
  - {time: 3.47, chest: 0.96, nod: 20, chains: {left_foreleg: {at: [-0.07, 0.07]}, right_foreleg: {at: [-0.12, 0]}}}
  - {time: 3.58, chains: {left_foreleg: {at: [0, 0]}, right_foreleg: {at: [-0.06, 0.07]},
                          left_hind_leg: {at: [0.42, 0, 0.06]}}}
  - {time: 3.7, hip: [0.1, 0.85], chains: {right_foreleg: {at: [0, 0]}, left_hind_leg: {at: [0.2, 0.1, 0.03]},
                                           right_hind_leg: {at: [0.42, 0, 0.06]}}}
  - {time: 3.82, chains: {left_hind_leg: {at: [0, 0]}, right_hind_leg: {at: [0.2, 0.1, 0.03]}}}
  - {time: 3.96, like: 0}
