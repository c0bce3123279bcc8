# A picnic: carrying, catching, eating and pouring, a high five and a hug, and a sleeper who has to be taken home.
background: park
props:
  hamper: {type: box, at: -3.4, size: [0.6, 0.5], mass: 28}
  apple: {type: apple, held_by: kid}
  teapot: {type: teapot, at: 1.5}
  stool: {type: stool, at: 0.7, size: 0.5}
  cup: {type: cup, on: stool}
actors:
  dad: {at: -4.2, figure: hat, color: teal}
  mum: {at: 2.4, facing: left, figure: hair, color: tomato, height: 1.7}
  kid: {at: 3.6, facing: left, figure: child, height: 1.15}
script:
  - dad: {carry: {target: hamper, to: -1.4}}
    mum: [{pour: {target: cup, prop: teapot}}, {drop: {on: stool}}]
  - kid: {throw: {target: [-2.6, 1.2], speed: 4}}
    dad: {catch: apple}
  - dad: {eat: {bites: 2}}
    mum: {high_five: kid}
  - dad: [drop, {hug: mum}]
    kid: [yawn, lie]
  - dad: {drag: {target: hamper, to: -3}}
    mum: [{carry: {target: kid, to: 5.2}}]
  - kid: stand
    dad: {walk_to: 3.6}
  - mum: {hold_hands: kid}
  - mum: {walk_to: 8}
    dad: {walk_to: 6.6}
