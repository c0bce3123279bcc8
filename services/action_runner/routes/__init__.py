"""Finding a way over the terrain.

A `nav_graph` joins the `stretches` that can be walked, by `leaps` and by `passages`, some of which go by `ladders`.
All suit the body that `sizes` describes. `search` finds the shortest route over it. Where there is none,
`obstacles` says why.
"""
