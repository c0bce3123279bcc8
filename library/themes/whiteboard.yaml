# Thin marker lines on white, with a wash of colour and handwriting.
paper: "#fefefc"
ink: "#20242e"
muted: "#8b919c"
accents: ["#1d6fd8", "#e0392f", "#1c9a55", "#ee8a10", "#8a4bd0", "#0e9aa7"]
ground: transparent
outline: ink
line_width: 0.022
fill: 0.3
thin_limbs: true
wobble: 0.5
boil: 4
shadow: lines
font: hand
captions: {size: 1.08}
bubbles: {size: 1.08}
