"""Plays clips on a skeleton's own joints: all of a creature's clips, and a person's keys for named joints.

channels  the numbers that a clip comes to at one moment, which are all zero for a body that is left alone
baking    turns a clip's keys into curves of those, for one skeleton, with `aiming` for the keys that point a chain
mixing    samples each actor's layers, lays them over each other, and has `fades` follow any change of clip
turning   compiled: turns and points the bones
creatures the step that lays that over a creature's gait, by `trunk`, `feet`, `mouthing` and `tails`; `records` has what
          they are given, and `pulling` draws a chain to a place
lying     the step after that, which shows a creature that has fallen, and gets it up by a clip, which
          `catching_up` follows as fast as the terrain allows
people    turns the named joints of a person's solved body

The rig imports these only for a stage that needs them.
"""
