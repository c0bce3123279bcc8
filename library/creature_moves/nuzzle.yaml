# Brings its head down to the aim to be stroked, and swishes its tail. It keeps step with a person's `pet`.
version: 2
loop: [0.9, 1.9]
lag: {tips: 0.16}
keys:
  - {time: 0, reach: {target: 0}, eyes_shut: 0, smile: 0, chains: {tail: {bend: 0, sway: 0}, ears: {bend: 0}}}
  - {time: 0.7, ease: stop, reach: {target: 1}, eyes_shut: 0, chains: {ears: {bend: 15}}}
  - {time: 0.9, reach: {target: 1}, eyes_shut: 0.9, smile: 1, chains: {tail: {bend: 0, sway: -18}, ears: {bend: -15}}}
  - {time: 1.4, reach: {target: 0.9}, chains: {tail: {bend: 22, sway: 22}}}
  - {time: 1.9, like: 0.9}
  - {time: 2.1, reach: {target: 0.95}, eyes_shut: 0}
  - {time: 2.75, like: 0}
