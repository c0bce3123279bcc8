# A heavy thing dragged behind: it goes backwards in short, dug-in steps, and heaves with each.
version: 1
backward: true
only_walks: true
body: {sway: 1.5, hip_turn: 0.6, chest_turn: 0.3}
legs: {step: 0.95, support: 0.08, lift: 0.6, linger: 0.55, track: 0.035, toe_out: 10, lean: -6}
