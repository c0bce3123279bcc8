# Sits up on its haunches, and paws the air with its head on one side.
version: 2
needs: [forelegs]
loop: [1.15, 1.85]
repeat: 3
lag: {head: 0.08, tips: 0.08}
keys:
  - {time: 0, hip: [0, 1], lean: 0, curl: 0, nod: 0, head_tilt: 0, brows: 0, mouth: 0,
     chains: {left_hind_leg: {at: [0, 0]}, right_hind_leg: {at: [0, 0]}, neck: {bend: 0}, tail: {bend: 0, sway: 0},
              left_foreleg: {at: [0, 0], from: ground}, right_foreleg: {at: [0, 0], from: ground}}}
  - {time: 0.12, chains: {left_hind_leg: {at: [0.24, 0.1, 0.04]}, right_hind_leg: {at: [0, 0]}}}
  - {time: 0.24, chains: {left_hind_leg: {at: [0.48, 0, 0.08]}, right_hind_leg: {at: [0.24, 0.1, 0.04]}}}
  - {time: 0.36, hip: [0.1, 0.75], lean: -11, chains: {right_hind_leg: {at: [0.48, 0, 0.08]}}}
  - {time: 0.62, ease: stop, hip: [0.16, 0.3], lean: -33, curl: 16, nod: 16, head_tilt: 0,
     chains: {neck: {bend: 24}, left_foreleg: {at: [0, 0]}, right_foreleg: {at: [0, 0]}}}
  - {time: 0.98, ease: stop, lean: -75, curl: 2, nod: 22}
  - {time: 1.15, hip: [0.16, 0.3], lean: -70, curl: 6, nod: 26, head_tilt: 14, brows: 0.8, mouth: 0.25,
     chains: {left_hind_leg: {at: [0.48, 0, 0.08]}, right_hind_leg: {at: [0.48, 0, 0.08]}, neck: {bend: 36},
              tail: {bend: 70, sway: 25}, left_foreleg: {at: [0.12, 0.4], from: body},
              right_foreleg: {at: [-0.1, 0.3], from: body}}}
  - {time: 1.5, lean: -72, nod: 22, head_tilt: 18, mouth: 0.4,
     chains: {tail: {bend: 90, sway: -25}, left_foreleg: {at: [-0.1, 0.3], from: body},
              right_foreleg: {at: [0.12, 0.4], from: body}}}
  - {time: 1.85, like: 1.15}
  - {time: 2.25, ease: stop, like: 0.62, hip: [0.16, 0.32], brows: 0, mouth: 0,
     chains: {left_hind_leg: {at: [0.48, 0, 0.08]}}}
  - {time: 2.45, hip: [0.12, 0.75], lean: -11, chains: {left_hind_leg: {at: [0.24, 0.1, 0.04]}, right_hind_leg: {at: [0.48, 0, 0.08]}}}
  - {time: 2.58, chains: {left_hind_leg: {at: [0, 0]}, right_hind_leg: {at: [0.24, 0.1, 0.04]}}}
  - {time: 2.72, like: 0}
