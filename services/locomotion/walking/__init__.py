"""What is special to walking and standing.

`posture` moves the upper body with the steps that `planning/strides` lays out. `hops` plans and plays the steps of a
style that leaves the ground, and `sidesteps` those of one who must not turn. `standing` keeps a still actor alive.
"""
