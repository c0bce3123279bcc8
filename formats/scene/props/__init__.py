"""A scene's props: from their entries and their drawings to checked Props.

`building` makes them, with `prop_types` for what each built-in drawing says of itself, and `placing` for where they
stand. `families` reads which prop follows which, and `grouping` places those, by `layouts` and `resizing`.
`typesetting` styles a group's words, and `screen` places what is fixed to the picture. To draw one on, `sketches` and
`cover` find its lines, and `pen_paths` times them. `grips`, `moving_parts`, `provisions` and `rideables` each read
one family of a drawing's `data-` attributes.
"""
