# A duel that is written blow by blow, and then one against three, which the seed choreographs.
background: street
seed: 3
actors:
  red: {at: -1.2, facing: right, color: crimson}
  blue: {at: 1.2, facing: left, color: royalblue, stay_down: true}
  green: {at: -3.4, facing: right, color: seagreen, stay_down: true, do: [{wait: 3.2}, {enter: left}]}
  grey: {at: 3.8, facing: left, color: slategray, height: 2, stay_down: true, do: [{wait: 3.4}, {enter: right}]}
props:
  bat: {type: bat, color: saddlebrown, held_by: grey}
script:
  - red: [{feel: angry}, {guard: {until: beat}}]
    blue: [{feel: smug}, {beckon: {speed: 1.5}}, {feel: angry}]
  - blue:
      - {punch: {target: red, style: jab}}
      - {punch: {target: red, style: straight}}
      - {punch: {target: red, style: dig}}
      - {punch: {target: red, style: hook, speed: 1.15}}
    red: [dodge, block, block, duck]
  - red:
      - {punch: {target: blue, style: dig, force: 0.6}}
      - {punch: {target: blue, style: straight, force: 0.6}}
      - {punch: {target: blue, style: uppercut}}
  - blue: [{kick: {target: red, style: sweep}}, {kick: {target: red, style: snap, force: 0.4}}]
    red: dodge
  - red: {fight: {target: [blue, green, grey], duration: 13, winner: red}}
  - red: [{wait: 0.6}, {face: forward}, {feel: proud}, fist_pump]
rules:
  - when: {event: collided}
    do: {sound: {play: punch}}
    cooldown: 0.15
  - when: {event: blocked}
    do: {sound: {play: thud}}
  - when: {event: dodged}
    do: {sound: {play: whoosh}}
  - when: {event: state_changed, state: ragdoll}
    do: {camera: [{slow_motion: {speed: 0.3, duration: 0.25}}, {shake: 0.25}]}
