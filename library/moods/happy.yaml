# Light on its feet, with the chest and chin up.
version: 1
speed: 1.1
body: {lean: -3, curl: -9, head: -6, hip_drop: 1.3, chest_turn: 1.3}
arms: {elbow: 14, swing: 1.7}
legs: {lift: 1.3, knee: 0.03, strike: 5, sink: 0.012, tilt: 1.5, nod: -3}
