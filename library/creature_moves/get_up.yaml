# Gets up from a fall. For its first second the body is still rolling onto its chest.
version: 2
lag: {head: 0.07, tips: 0.08}
keys:
  - {time: 0, hip: [-0.05, 0.3], chest: 0.35, curl: 10, nod: 0,
     chains: {forelegs: {at: [0.4, 0]}, hind_legs: {at: [0.2, 0]}, neck: {bend: 10}, tail: {bend: -35}}}
  - {time: 0.95, like: 0, nod: 4, chains: {neck: {bend: -4}}}
  # One forefoot and then the other is drawn in under the chest, which they push up.
  - {time: 1.06, chains: {left_foreleg: {at: [0.2, 0.1]}, right_foreleg: {at: [0.4, 0]}}}
  - {time: 1.18, hip: [-0.06, 0.32], chest: 0.55, chains: {left_foreleg: {at: [0, 0]}, right_foreleg: {at: [0.2, 0.1]}}}
  - {time: 1.3, chains: {right_foreleg: {at: [0, 0]}}}
  - {time: 1.45, hip: [0.02, 0.48], chest: 0.82, curl: 16, nod: 4, chains: {neck: {bend: 20}, tail: {bend: -35}}}
  # The head goes down and forward, and the haunches follow.
  - {time: 1.78, hip: [0.08, 0.94], chest: 0.95, curl: 12, nod: -6,
     chains: {neck: {bend: 18}, hind_legs: {at: [0.2, 0]}}}
  - {time: 1.88, chains: {left_hind_leg: {at: [0.1, 0.08]}, right_hind_leg: {at: [0.2, 0]}}}
  - {time: 1.99, hip: [0.02, 1], chest: 1, curl: 0,
     chains: {left_hind_leg: {at: [0, 0]}, right_hind_leg: {at: [0.1, 0.08]}, tail: {bend: 0}}}
  - {time: 2.1, nod: 0, chains: {right_hind_leg: {at: [0, 0]}, neck: {bend: 0}}}
  - {time: 2.2, hip: [0, 1]}
