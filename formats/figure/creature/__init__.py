"""The figure file of a creature: any figure that is not built as a person is.

`entries` has the file's keys, and `stk` reads and writes them. `bones` makes a skeleton of them, with `sides` to tell
left from right in one that was drawn flat. `strokes` and `parts` make the lumps that cover it, `face` puts the eyes on
one, and `mounting` stands the whole on the ground at a height of 1.
"""
