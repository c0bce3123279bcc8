"""Paints the drawings of `formats.graphics`, sharp at any zoom.

`canvas` is the painter. It draws shapes as `meshes`, and lettering and pictures as `textures`.
"""
