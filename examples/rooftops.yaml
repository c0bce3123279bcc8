# A chase over the roofs. The routes choose the vault, the leap, the slide, the wall run and the roll by themselves.
background: skyline
terrain:
  - ground: [[-30, -6], [90, -6]]
  - block: {at: [-12, -6], size: [21, 6]}
  - block: {at: [12, -6], size: [13, 6]}
  - block: {at: [25, -6], size: [7, 8.2]}
  - block: {at: [33.6, -6], size: [14.4, 5.8]}
  - block: {at: [48, -6], size: [5.5, 8.8]}
props:
  tank: {type: water_tower, at: -9.2}
  chimney: {type: chimney, at: 2.5, solid: true}
  legs: {type: bar, at: 18.2, size: [1.2, 1], color: slategray}
  board: {type: billboard, at: [18.2, 0.92], size: [1.3, 2.3], solid: true, text: "MIND THE GAP", color: teal}
  ladder: {type: ladder, at: 47.7, size: 3.5}
  windows1: {type: windows, at: [-2.5, -3.8]}
  windows2: {type: windows, at: [5.2, -3.8]}
  windows3: {type: windows, at: [15.6, -3.8]}
  windows4: {type: windows, at: [21.8, -3.8]}
  windows5: {type: windows, at: [28.5, -1.9]}
  windows6: {type: windows, at: [37.4, -4]}
  windows7: {type: windows, at: [44, -4]}
  windows8: {type: windows, at: [50.9, -1.2], size: 4.2}
actors:
  thief: {at: -3.5, color: "#22252e", facing: left}
  officer: {at: -7, figure: hat, color: "#1f4fa8"}
script:
  - officer: [{feel: angry}, {together: [{speak: "Stop, thief!"}, {point_at: thief}]}]
    thief: [{wait: 0.3}, {feel: scared}]
  - thief:
      - {feel: happy}
      - {run_to: {target: [41, -0.2], speed: 4.8}}
      - flip
      - {run_to: {target: [53.25, 2.8], speed: 4.8}}
      - hang
    officer:
      - {wait: 0.3}
      - {chase: {target: thief, speed: 4.4, duration: 14.2}}
      - {catch_breath: {duration: 1}}
      - {run_to: [50.4, 2.8]}
  - officer: [{feel: confused}, {face: left}, scratch_head]
    thief: [{wait: 0.5}, climb, {face: forward}, {feel: smug}, shush]
rules:
  - when: {event: action_started, action: flip}
    do: {camera: [{wait: 0.15}, {slow_motion: {speed: 0.3, duration: 0.65}}]}
