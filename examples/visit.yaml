# Bob lets himself in and looks in a crate, until Ann comes home.
background: room
camera: {fixed: [-3.2, 3.2]}
props:
  door: {type: door, at: 2, depth: 0.7, color: "#5b8fd9"}
  chest: {type: dresser, at: -2.4, depth: 0.3, open: true}
  crate: {type: box, at: -0.6, depth: 0.3}
actors:
  ann: {at: 0.8, color: tomato}
  bob: {figure: hat}
script:
  - bob: [{enter: door}, {open: crate}]
    ann: [{wait: 7}, {enter: right}, hands_on_hips]
  - ann: {speak: "Looking for something?"}
    bob: {face: ann}
  - bob: {exit: {target: left, speed: 4}}
