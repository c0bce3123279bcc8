# Bold ink outlines, full colour and halftone dots.
paper: "#fff1b8"
pattern: dots
ink: "#17131c"
muted: "#6f6470"
accents: ["#e5322d", "#1789dd", "#ffc61a", "#2bb05a", "#a648c9", "#ff8420"]
figures: "#4aa8ee"
ground: "#f2a65a"
outline: ink
line_width: 0.024
halftone: 0.03
shadow: dots
font: comic
captions: {outline: "#17131c", highlight: "#ffc61a", uppercase: true, size: 1.08}
bubbles: {uppercase: true}
