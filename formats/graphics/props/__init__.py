"""The drawing of each type in `protocol.scene.graphics`: a pure function of its record, its change and the time.

`drawings` picks the function. `texts`, `lists`, `counters` and `shapes` have those for props with a place of their own,
and the folder `charts` is beside this one. `connectors` and `angles` are told where the things are that they follow.
`contents` says what a prop shows at a time, and `parts` where its bars or items are.
"""
