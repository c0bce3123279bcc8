# Ann throws a ball, her dog fetches it, and a bird that has watched it all rides home on the dog.
background: park
props:
  ball: {type: ball, size: 0.13, color: tomato, held_by: ann}
  bench: {type: bench, at: 4, depth: 1.5}
actors:
  ann: {figure: athlete, color: teal, at: 0}
  rex: {figure: dog, at: 1.6, facing: left, posture: sit}
  pip: {figure: bird, at: 3, depth: 0.8}
script:
  - ann: [{look_at: rex}, {speak: "Who wants the ball?"}]
    rex: [{look_at: ball}, {feel: happy}, {wag: {until: beat}}]
    pip: peck
  - rex: [{beg: {repeat: 1}}, bark]
    pip: {fly_to: bench}
  - ann: [{look_at: ball}, {together: [{throw: {target: 4, speed: 3}}, {speak: "Fetch!"}]}]
    rex: [{wait_for: threw}, {pick_up: ball}, {look_at: ann}, {run_to: ann}, {give: ann}]
    pip: {look_at: rex}
  - rex: sit
    ann: [{look_at: rex}, {feel: happy}]
  - ann: {together: [{pet: rex}, {speak: "Good boy!"}]}
  - ann: [{look_at: ahead}, {face: left}]
    pip: [{wait: 0.3}, {fly_to: rex}]
    rex: stand
  - ann: {walk_to: -3.5}
    rex: {together: [{follow: ann}, {wag: {until: beat}}]}
