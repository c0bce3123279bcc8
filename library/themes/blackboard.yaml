# White and coloured chalk on a smudged green board.
paper: "#243a33"
pattern: smudges
ink: "#f4f3e8"
muted: "#94a89f"
accents: ["#ffe57a", "#8fd3f4", "#ff9fae", "#a5e69b", "#ffbe82", "#cdb2f7"]
ground: transparent
outline: accents
line_width: 0.026
fill: 0.16
thin_limbs: true
wobble: 0.6
boil: 4
shadow: lines
grain: 0.6
font: hand
captions: {size: 1.08}
bubbles: {size: 1.08}
