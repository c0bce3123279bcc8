"""Gaits with flight.

`strides` plans a running step, in the `form` that goes with its speed, and `bounds` plays it. `skids` plans and plays
a reversal. `swings` poses a leg that is off the ground, for leaps too, and `posture` moves the upper body.
"""
