# The nine styles of walking, side by side.
camera: {fixed: [-7.5, 7.5]}
duration: 5
actors:
  sneak: {at: -7, color: slateblue, do: {walk_to: {target: -4, style: sneak}}}
  tiptoe: {at: -5.7, color: hotpink, do: {walk_to: {target: -2.7, style: tiptoe}}}
  old: {at: -3.6, figure: old_man, do: {walk_to: {target: -1.4, style: old}}}
  limp: {at: -2.4, color: firebrick, do: {walk_to: {target: 0.4, style: limp}}}
  tired: {at: -1.1, color: gray, do: {walk_to: {target: 1.8, style: tired}}}
  backward: {at: 0.2, facing: left, color: teal, do: {walk_to: {target: 3.2, style: backward}}}
  swagger: {at: 1.3, figure: teenager, do: {walk_to: {target: 4.5, style: swagger}}}
  march: {at: 2.4, color: darkolivegreen, do: {walk_to: {target: 5.8, style: march}}}
  skip: {at: 3.4, figure: child, height: 1.2, do: {walk_to: {target: 7, style: skip}}}
