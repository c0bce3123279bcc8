"""Leaving the ground and coming back to it.

`leaps` plans a jump from a stand, whose crouch and landing `squats` plays, and `vaults` has the jump in stride.
`flight` plays the time in the air, and `posture` moves the upper body throughout.
"""
