# The built-in animals at their natural sizes, and their stick versions. They all turn to face the viewer.
size: [1920, 900]
camera: {fixed: [-3.3, 3.3]}
actors:
  horse: {figure: horse, at: -2.2, depth: 2.6, yaw: 70, label: horse}
  dog: {figure: dog, at: -2.95, yaw: 60, label: dog}
  tabby: {figure: tabby, at: -1.9, yaw: 55, label: tabby}
  spider: {figure: spider, at: -0.95, yaw: 20, label: spider}
  bird: {figure: bird, at: -0.25, yaw: 60, label: bird}
  stick_bird: {figure: stick_bird, at: 0.25, yaw: -60}
  stick_spider: {figure: stick_spider, at: 0.95, yaw: -20}
  stick_tabby: {figure: stick_tabby, at: 1.9, yaw: -55}
  stick_dog: {figure: stick_dog, at: 2.95, yaw: -60}
  stick_horse: {figure: stick_horse, at: 2.2, depth: 2.6, yaw: -70}
script:
  - {dog: {feel: happy}, spider: {feel: happy}, bird: {wait: 1}}
  - everyone: {face: forward}
  - everyone: {wait: 1}
