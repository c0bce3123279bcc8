# Tips back on its other legs, and waves its front pair.
version: 2
needs: [forelegs]
loop: [0.7, 1.3]
repeat: 2
lag: {head: 0.05, tips: 0.08}
keys:
  - {time: 0, hip: [0, 1], lean: 0, mouth: 0,
     chains: {left_foreleg: {at: [0, 0]}, right_foreleg: {at: [0, 0]}, tail: {bend: 0}}}
  - {time: 0.22, ease: stop, hip: [0.08, 0.82], lean: 6, chains: {left_foreleg: {at: [0, 0]}, right_foreleg: {at: [0, 0]}}}
  - {time: 0.7, hip: [-0.2, 1.15], lean: -34, mouth: 0.8,
     chains: {left_foreleg: {at: [0.1, 1.7, -0.3], from: body}, right_foreleg: {at: [0, 0.8, -0.3], from: body},
              tail: {bend: 30}}}
  - {time: 1.0, lean: -38, mouth: 0.4,
     chains: {left_foreleg: {at: [0, 0.8, -0.3], from: body}, right_foreleg: {at: [0.1, 1.7, -0.3], from: body}}}
  - {time: 1.3, like: 0.7}
  - {time: 2.0, like: 0.22, ease: stop, hip: [0.04, 0.9], lean: 3}
  - {time: 2.25, like: 0}
