# Sits back, and holds its front legs up together.
version: 2
needs: [forelegs]
loop: [0.7, 1.3]
repeat: 2
lag: {head: 0.05, tips: 0.08}
keys:
  - {time: 0, hip: [0, 1], lean: 0, mouth: 0,
     chains: {left_foreleg: {at: [0, 0]}, right_foreleg: {at: [0, 0]}, tail: {bend: 0}}}
  - {time: 0.22, ease: stop, hip: [0.08, 0.82], lean: 6, chains: {left_foreleg: {at: [0, 0]}, right_foreleg: {at: [0, 0]}}}
  - {time: 0.7, hip: [-0.15, 0.85], lean: -24, mouth: 0.2,
     chains: {left_foreleg: {at: [-0.7, 1.1, -1.2], from: body}, right_foreleg: {at: [-0.6, 0.7, -1.2], from: body},
              tail: {bend: 30}}}
  - {time: 1.0, lean: -27, mouth: 0.1,
     chains: {left_foreleg: {at: [-0.6, 0.7, -1.2], from: body}, right_foreleg: {at: [-0.7, 1.1, -1.2], from: body}}}
  - {time: 1.3, like: 0.7}
  - {time: 2.0, like: 0.22, ease: stop, hip: [0.04, 0.9], lean: 3}
  - {time: 2.25, like: 0}
