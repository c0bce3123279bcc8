# Does jumping jacks.
version: 2
seen_from: front
loop: [0.3, 1.2]
repeat: 3
lag: {head: 0.04, arms: 0.03, hands: 0.05}
keys:
  - {time: 0, hip: [0, 1], feet: {at: [0, 0, 0.11], pitch: 0, turn: 6}, lean: 0, curl: 0, nod: 0, shoulders: [0, 0],
     hands: {at: [0.05, -0.97, 0.12], roll: 0, shape: flat}}
  # Each jump is a crouch, a push off the toes, a flight, a landing on the toes and the next crouch.
  - {time: 0.3, hip: [-0.04, 0.89], feet: {at: [0, 0, 0.11], pitch: 0, turn: 6}, lean: 8, curl: 8, nod: 0,
     shoulders: [2, -3], hands: {at: [0.1, -0.96, 0.12], roll: 0}}
  - {time: 0.41, hip: [0, 1.05], feet: {at: [0, 0, 0.11], pitch: -30, turn: 6}}
  - {time: 0.52, hip: [0, 1.13], feet: {at: [0, 0.1, 0.28], pitch: -35}, lean: -1, curl: -8, nod: -4,
     hands: {at: [0.1, 0.05, 0.97], palm: ahead}}
  - {time: 0.63, hip: [0, 1], feet: {at: [0, 0, 0.42], pitch: -24, turn: 20}}
  - {time: 0.75, hip: [-0.03, 0.85], feet: {at: [0, 0, 0.42], pitch: 0, turn: 20}, lean: 3, curl: -4, nod: 0,
     shoulders: [0, 20], hands: {at: [0.1, 0.93, 0.12], palm: ahead}}
  - {time: 0.86, like: 0.63}
  - {time: 0.97, like: 0.52}
  - {time: 1.08, like: 0.41}
  - {time: 1.2, like: 0.3}
  - {time: 1.55, like: 0, ease: overshoot}
