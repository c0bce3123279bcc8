"""The state of what goes on for many ticks once an action has begun it.

`doors` has what is open and who is off stage, `rides` the vehicles, `perches` who is borne by something, `stunts` who
is in the middle of a climb or a vault, and `ducking` who is under a low ceiling. `mounts` has who rides a creature,
`flights` who flies or has flown to a perch, and `knock_outs` who has lost a fight.
"""
