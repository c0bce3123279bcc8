"""Drawn figures, from their files to a `Drawing` and back.

`reading` tells the two formats apart, and hands a file to `stk` or to `svg`. `stk_writer` writes any drawing as `.stk`.
A figure that is not built as a person is has entries of its own, in `creature`. `lookup` finds the built-in ones.
`expressions` has what each mood does to a face.
"""
