# A picnic: carrying, dragging, catching, eating and pouring, a high five, a hug, and the walk home.
background: park
props:
  hamper: {type: box, at: -2.6, size: [0.6, 0.5], mass: 28}
  table: {type: table, at: 0.2, depth: 0.6}
  cup: {type: cup, on: table, at: 0.5}
  teapot: {type: teapot, held_by: mum}
  chair: {type: chair, at: 2.4, depth: 1.2, mass: 25}
  apple: {type: apple, held_by: kid}
actors:
  dad: {at: -3.3, figure: hat, color: teal}
  mum: {at: 1.5, depth: 0.6, facing: left, figure: hair, color: tomato, height: 1.7}
  kid: {at: 3.6, depth: 1.2, facing: left, figure: child, height: 1.15}
script:
  - dad: {carry: {target: hamper, to: -1.3}}
    mum: [{pour: cup}, {drop: {on: table}}]
  - kid: {throw: {target: [-2.4, 1.2], depth: 0, speed: 5}}
    dad: catch
  - dad: [{eat: {bites: 2}}, drop, {walk_to: 0.4}]
    kid: [{drag: {target: chair, to: 3.4}}, {high_five: mum}]
  - dad: {hug: mum}
    kid: yawn
  - mum: {hold_hands: kid}
  - mum: {walk_to: 5.5}
    dad: {walk_to: 4}
