"""A scene's props: from their entries and their drawings to checked Props.

`building` makes them, with `prop_types` for what each built-in drawing says of itself, and `placing` for where they
stand. `grips`, `moving_parts`, `provisions` and `rideables` each read one family of a drawing's `data-` attributes.
"""
