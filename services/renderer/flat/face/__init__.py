"""Faces. `acting` finds what each is doing at a moment, and `features` lays out its `eyes`, `mouth` and `marks` on the
turning head. `emblems` float beside the head. All are made of the `pen`'s strokes.
"""
