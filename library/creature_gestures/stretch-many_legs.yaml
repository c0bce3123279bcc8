# Rises on its toes, and reaches out with one front leg and then the other.
version: 2
needs: [legs]
lag: {head: 0.06, tips: 0.1}
keys:
  - {time: 0, hip: [0, 1], lean: 0, mouth: 0, eyes_shut: 0, chains: {left_foreleg: {at: [0, 0]}, right_foreleg: {at: [0, 0]}}}
  - {time: 0.3, ease: stop, hip: [-0.08, 0.75], lean: 5, chains: {left_foreleg: {at: [0, 0]}}}
  - {time: 1.0, hip: [0.1, 1.6], lean: -10, mouth: 0.7, eyes_shut: 1, chains: {left_foreleg: {at: [0.8, 1.4]}}}
  - {time: 1.5, ease: stop, chains: {left_foreleg: {at: [0, 0]}, right_foreleg: {at: [0, 0]}}}
  - {time: 2.0, hip: [0.14, 1.7], lean: -12, mouth: 0.9, eyes_shut: 1, chains: {right_foreleg: {at: [0.8, 1.4]}}}
  - {time: 2.55, ease: stop, like: 0, hip: [0, 0.88]}
  - {time: 2.85, like: 0}
