"""Draws creatures. Each is solid: its lumps are posed in three dimensions and then flattened, so any yaw will do.

`pose` moves the bones of all who wear one figure. `shapes` makes the primitives of their lumps and markings, `face`
those of their features, and `stacking` says what covers what and how shaded it is. `drawing` puts those together,
and `riders` seats people among them.
"""
