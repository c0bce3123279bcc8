"""What props can be told in a beat, and what actors do with the graphics among them.

`animating` changes any property over a time, with `moves` for places and `sizes` for sizes. `gliding` is the plain
`move_to`. `showing` has the entrances, by the timing of `strokes`, and `accents` what draws the eye. An actor's `draw`
is in `drawing`, and its `lean_on` in `leaning`.
"""
