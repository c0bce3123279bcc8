# A bicycle, a lift that takes it and its rider up, and a car that turns round.
terrain:
  - ground: [[-30, 0], [-5, 0], [-2, 0.6], [1, 0], [3.6, 0], [3.6, -0.3], [6.4, -0.3], [6.4, 2], [60, 2]]
props:
  bike: {type: bicycle, at: -7}
  lift: {type: box, solid: true, at: [5, -0.3], size: [2.8, 0.3], color: slategray}
  car: {type: car, at: 14, facing: left}
actors:
  ann: {at: -7.2, depth: -0.3, figure: hair}
  bob: {at: 14.7, depth: -0.4, figure: suit, facing: left}
script:
  - ann: {ride: {target: bike, to: 5, speed: 5}}
  - lift: {move_to: {target: [5, 1.7], duration: 2}}
    ann: wave
  - ann: {ride: {target: bike, to: 9.5}}
    bob: [{wait: 1}, {ride: car}]
  - bob: {together: [{speak: "Race you!"}, {ride: {target: car, to: 27, stay: true}}]}
    ann: [{wait: 1.5}, shrug]
