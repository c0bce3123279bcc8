"""A scene's props: from their entries and their drawings to checked Props.

`building` makes them, with `prop_types` for what each built-in drawing says of itself, and `placing` for where they
stand. `families` reads which prop follows which, and `grouping` places those, by `layouts` and `resizing`.
`grips`, `moving_parts`, `provisions` and `rideables` each read one family of a drawing's `data-` attributes.
"""
