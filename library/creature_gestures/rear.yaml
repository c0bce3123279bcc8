# Gathers its hind legs under it, rears up, and strikes the air with its forelegs.
version: 2
needs: [forelegs]
loop: [1.05, 1.65]
lag: {head: 0.07, tips: 0.14}
keys:
  - {time: 0, hip: [0, 1], chest: 1, lean: 0, curl: 0, nod: 0, mouth: 0,
     chains: {left_hind_leg: {at: [0, 0]}, right_hind_leg: {at: [0, 0]}, neck: {bend: 0}, tail: {bend: 0},
              ears: {bend: 0}, left_foreleg: {at: [0, 0]}, right_foreleg: {at: [0, 0]}}}
  - {time: 0.13, chains: {left_hind_leg: {at: [0.14, 0.1]}, right_hind_leg: {at: [0, 0]}}}
  - {time: 0.26, chains: {left_hind_leg: {at: [0.28, 0]}, right_hind_leg: {at: [0.08, 0.1]}}}
  - {time: 0.42, ease: stop, hip: [-0.04, 0.88], chest: 0.88, lean: 0, curl: 12, nod: 14,
     chains: {right_hind_leg: {at: [0.16, 0]}, neck: {bend: 22}, left_foreleg: {at: [0, 0]}, right_foreleg: {at: [0, 0]}}}
  - {time: 0.72, lean: -32, curl: -4, nod: -6, mouth: 0.2,
     chains: {neck: {bend: 2}, left_foreleg: {at: [-0.02, 0.42], from: body}, right_foreleg: {at: [-0.1, 0.34], from: body}}}
  - {time: 1.05, hip: [0, 0.86], chest: 1, lean: -46, curl: -6, nod: 10, mouth: 0.8,
     chains: {left_hind_leg: {at: [0.28, 0]}, right_hind_leg: {at: [0.16, 0]}, neck: {bend: 18}, tail: {bend: 55},
              ears: {bend: -30}, left_foreleg: {at: [0.34, 0.34], from: body}, right_foreleg: {at: [-0.12, 0.5], from: body}}}
  - {time: 1.35, lean: -50, nod: 0, mouth: 0.6,
     chains: {tail: {bend: 70}, left_foreleg: {at: [-0.12, 0.5], from: body}, right_foreleg: {at: [0.34, 0.34], from: body}}}
  - {time: 1.65, like: 1.05}
  - {time: 1.95, lean: -22, nod: -8, mouth: 0.1,
     chains: {neck: {bend: -4}, left_foreleg: {at: [0.15, 0.1], from: body}, right_foreleg: {at: [0.1, 0.25], from: body}}}
  - {time: 2.16, lean: 0, chest: 0.97, chains: {left_foreleg: {at: [0, 0]}}}
  - {time: 2.3, ease: stop, hip: [0.03, 0.94], chest: 0.87, curl: 6, nod: 10, mouth: 0,
     chains: {neck: {bend: 24}, right_foreleg: {at: [0, 0]}, left_hind_leg: {at: [0.28, 0]}}}
  - {time: 2.44, chains: {left_hind_leg: {at: [0.14, 0.09]}, right_hind_leg: {at: [0.16, 0]}}}
  - {time: 2.58, chains: {left_hind_leg: {at: [0, 0]}, right_hind_leg: {at: [0.08, 0.09]}}}
  - {time: 2.75, like: 0}
