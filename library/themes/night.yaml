# Glowing neon lines under the stars.
paper: "#0a0c22"
pattern: stars
ink: "#e2f0ff"
muted: "#6670b8"
accents: ["#2ee6ff", "#ff4fb8", "#ffe14d", "#5cff9a", "#a07bff", "#ff9a4d"]
figures: "#2ee6ff"
ground: "#0e0f2e"
outline: accents
line_width: 0.02
fill: 0.12
thin_limbs: true
shadow: none
glow: 0.75
captions: {highlight: "#f0289a"}  # dark enough for a white word on a pill, since glow would wash out a dark one
bubbles: {outline: "#ff4fb8"}
