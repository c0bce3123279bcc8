"""Drawn figures, from their files to a `Drawing` and back.

`reading` tells the two formats apart, and hands a file to `stk` or to `svg`. `stk_writer` writes any drawing as `.stk`.
`expressions` has what each mood does to a face.
"""
