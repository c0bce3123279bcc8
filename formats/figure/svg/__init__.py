"""A figure from an SVG whose layers are named after its parts, in up to three views.

`layers` collects the shapes of each part, using `names` to recognise a layer, `outline` for geometry, `ink` for colour
and `region` for clipping. `joints` finds where the bones are, `proportions` measures them, `parts` gathers each part's
and each spring's views, and `reading` makes a drawing of it all. `template` writes the model sheet to draw over.

One whose marks give a skeleton is read by `creature`, with `creature_marks`, and `creature_template` writes its guide.
"""
