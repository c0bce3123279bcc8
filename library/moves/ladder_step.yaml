# One step up a ladder, by the left foot and the right hand. The next is its mirror image.
# The right foot stays on `step` while the left goes from `below` to `next`, and the hands do likewise.
version: 2
seen_from: side
marks: {below: [0.36, 0], step: [0.36, 0.3], next: [0.36, 0.6], low_grip: [0.36, 1.5], grip: [0.36, 1.8], next_grip: [0.36, 2.1]}
keys:
  - {time: 0, on: below, hip: [-0.36, 0.9, 0.03], lean: 6, curl: 6, nod: -24, yaw: 0, tilt: -4,
     left_foot: {at: [-0.1, 0, 0.13], on: below, knee: 15}, right_foot: {at: [-0.1, 0, 0.13], on: step, knee: 45},
     feet: {pitch: 0}, left_hand: {at: [0, 0, 0.19], on: grip, palm: ahead, fingers: [1, 0.6], shape: grip},
     right_hand: {at: [0, 0, 0.19], on: low_grip, palm: ahead, fingers: [1, 0.6], shape: grip}}
  - {time: 0.15, on: step, left_foot: {at: [-0.26, 0.08, 0.16], pitch: -30},
     right_hand: {at: [-0.12, 0.04, 0.25], on: grip, palm: ahead, fingers: up, shape: relaxed}}
  - {time: 0.3, on: step, hip: [-0.36, 0.9, -0.03], lean: 6, curl: 6, nod: -24, yaw: 0, tilt: 4, twist: 0, head_turn: 0,
     shoulders: [0, 0], left_foot: {at: [-0.1, 0, 0.13], on: next, knee: 45},
     right_foot: {at: [-0.1, 0, 0.13], on: step, knee: 15}, feet: {pitch: 0, turn: 0},
     left_hand: {at: [0, 0, 0.19], on: grip, palm: ahead, fingers: [1, 0.6], shape: grip},
     right_hand: {at: [0, 0, 0.19], on: next_grip, palm: ahead, fingers: [1, 0.6], shape: grip}, hands: {elbow: 25}}
