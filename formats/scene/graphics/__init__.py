"""From the entries of texts, lists, numbers, charts and marks to the records of `protocol.scene.graphics`.

`keys` says which keys belong to which type. `reading` makes a record from its `source`, with the function in `words`,
`numbers`, `charts` or `marks`. `sizing` measures it, with room for what `foresight` says the script will give it.
`ends` finds what a connector or an angle follows. `keys`, `foresight` and `ends` load no font.
"""
