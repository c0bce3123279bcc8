"""Animals' motion, as a clip that keys chains by role, so that it plays on any creature of like build.

`anatomy` finds the trunk, the legs and the other chains in a capture's skeleton. `beast` is their motion on our floor,
`footfalls` says when its feet are planted, and `fitting` states it all in a clip's terms.
"""
