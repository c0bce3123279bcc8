"""Motion as files.

`clip` reads a keyframed clip, `capture` makes a clip of a BVH file or a glTF animation, and `pose_presets` makes a
keyframe of a studio pose. `lookup` finds any of them by name.
"""
