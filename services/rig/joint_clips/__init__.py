"""Plays clips on a skeleton's own joints: all of a creature's clips, and a person's keys for named joints.

channels  the numbers that a clip comes to at one moment, which are all zero for a body that is left alone
baking    turns a clip's keys into curves of those, for one skeleton, with `aiming` for the keys that point a chain
mixing    samples each actor's layers, lays them over each other, and has `fades` follow any change of clip
turning   compiled: turns and points the bones
trunk     compiled: lays that over a creature's gait, as do `feet`, `mouthing` and `tails`. `records` has what they
          are given, and `pulling` draws a chain to a place. `rig.creatures.clips` calls them in turn.
people    turns the named joints of a person's solved body

The rig imports these only for a stage that needs them.
"""
