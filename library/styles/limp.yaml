# Limps, sparing a stiff right leg.
version: 1
speed: 0.55
only_walks: true
body: {lean: 5, curl: 12, head: 4}
left_arm: {out: 12, elbow: 14, swing: 2.2}
right_arm: {forward: 6, elbow: 16, elbow_out: 15, swing: 0.25, elbow_swing: 0.2}
left_leg: {step: 0.72, time: 0.6, lift: 0.8, strike: -6, sink: 0.025, lean: -5, tilt: 4, nod: -5}
right_leg: {step: 1.15, time: 1.4, support: 0.06, push_off: 0.35, lift: 0.15, swing_out: 0.13, toe_out: 22, track: 0.03,
            strike: -12, linger: 0.45, dip: 0.05, lean: 19, tilt: 10, nod: 12}
