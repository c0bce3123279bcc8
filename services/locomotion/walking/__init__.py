"""What is special to walking and standing.

`strides` plans a walking step, and `posture` moves the upper body with it. `hops` plans and plays the steps of a
style that leaves the ground, and `sidesteps` those of one who must not turn. `standing` keeps a still actor alive.
"""
