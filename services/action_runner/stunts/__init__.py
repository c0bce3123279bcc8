"""Plans stunts, which `state.stunts` then plays.

`moves` and `ladders` choose the library's moves for a piece of terrain, and put their marks on it, in a `routine`.
`fitting` makes the paths of the hip and the feet suit the figure and clear the terrain's `outline`.
"""
