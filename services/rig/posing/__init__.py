"""Poses one humanoid, as compiled functions over the `records`.

`actors` takes locomotion's controls and lays over them, in turn: the figure's `own_pose`; each clip's `keys`, in the
order of `layering`, through `trunk`, `legs`, and `arms` or `flat_arms`, which all go by `placing`; the `blending` that
hides a change of clip, with its `foot_locks`; and `physics`. `grounding` keeps a posed body up, and `inertia` keeps its
joints from jumping, where `mass` calls for that.
"""
