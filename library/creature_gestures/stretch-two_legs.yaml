# Draws itself up with its wings or arms raised high, quivers, and folds them away.
version: 2
needs: [legs]
lag: {head: 0.06, tips: 0.1}
keys:
  - {time: 0, hip: [0, 1], lean: 0, nod: 0, mouth: 0, eyes_shut: 0,
     chains: {legs: {at: [0, 0]}, wings: {free: 0, bend: 0, sway: 0}, arms: {bend: 0}, neck: {bend: 0}, tail: {bend: 0}}}
  - {time: 0.25, ease: stop, hip: [0, 0.84], lean: 10, nod: 10, chains: {wings: {free: 0.1, bend: 10}, tail: {bend: -8}}}
  - {time: 0.85, hip: [0.03, 1.06], lean: -12, nod: -20, mouth: 0.7, eyes_shut: 1,
     chains: {wings: {free: 1, bend: [-58, -8, -4], sway: 10}, arms: {bend: -90}, neck: {bend: -6}, tail: {bend: 30}}}
  - {time: 1.1, chains: {wings: {bend: [-68, -10, -6]}}}
  - {time: 1.25, chains: {wings: {bend: [-62, -6, 0]}}}
  - {time: 1.45, ease: stop, hip: [0.03, 1.07], lean: -15, nod: -26, mouth: 0.9, eyes_shut: 1,
     chains: {wings: {free: 1, bend: [-70, -10, -6], sway: 14}, arms: {bend: -100}}}
  - {time: 1.95, ease: stop, like: 0, hip: [0, 0.93], lean: 4}
  - {time: 2.2, like: 0}
