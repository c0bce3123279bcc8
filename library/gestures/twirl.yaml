# Spins once on one foot, with the arms out.
version: 2
mood: happy
lag: {arms: 0.04, hands: 0.08}
keys:
  - {time: 0, hip: [0, 1], yaw: 0, hip_turn: 0, lean: 0, curl: 0, twist: 0, nod: 0, head_turn: 0, smile: 0,
     feet: {at: [0, 0, 0.11], from: hip, pitch: 0, knee: 0}, hands: {at: [0.08, -0.97, 0.1], roll: 0}}
  # It winds up the other way, over a bent knee.
  - {time: 0.4, ease: stop, yaw: 0, hip: [-0.02, 0.88], lean: 8, curl: 8, twist: -35, hip_turn: -12, head_turn: 20,
     feet: {at: [0, 0, 0.11], from: hip, pitch: 0}, right_hand: [-0.15, -0.5, 0.75], left_hand: [0.55, -0.4, -0.15]}
  - {time: 0.7, yaw: 70, hip: [0, 1.06], lean: -2, curl: -14, twist: 16, hip_turn: 0, head_turn: -25, nod: -8,
     smile: 0.8, left_foot: {at: [0, 0, 0.02], from: hip, pitch: -38},
     right_foot: {at: [-0.12, 0.3, 0.08], from: hip, pitch: -55, knee: 50},
     hands: {at: [0.2, -0.22, 0.85], roll: -50, shape: spread}}
  - {time: 1.1, yaw: 240, head_turn: 35, nod: -12, hands: [0.2, 0.15, 0.82]}
  - {time: 1.35, yaw: 335, hip: [0, 1.05], head_turn: 10, left_foot: {at: [0, 0, 0.04], from: hip, pitch: -34},
     right_foot: {at: [-0.08, 0.2, 0.14], from: hip, pitch: -45, knee: 35}}
  # The chest and the arms run on after the feet have stopped.
  - {time: 1.6, ease: stop, yaw: 360, hip: [-0.01, 0.92], lean: 5, curl: 4, twist: 20, head_turn: -14, nod: 2,
     feet: {at: [0, 0, 0.11], from: hip, pitch: 0, knee: 0}, right_hand: [0.5, -0.62, 0.3],
     left_hand: [-0.2, -0.66, 0.6]}
  - {time: 2.05, like: 0, yaw: 360, feet: {at: [0, 0, 0.11], from: hip}, hands: {shape: relaxed}}
