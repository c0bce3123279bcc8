"""What is worked out once for each creature's figure, so that a frame only has to move it.

`model` has all that does not depend on its size in the picture, and keeps a `mesh` for each size. Both tie their points
to bones by `binding`. `patches` cuts markings and sheets into triangles that follow the surface.
"""
