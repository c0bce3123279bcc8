"""Solves the creatures' poses. The rig's `creature_posing` lists the steps, and imports this only for a stage with one.

`bodies` finds every joint, `inertia` keeps any from jumping, and `roosting` keeps a flier on its bearer.

`clips` plays their clips. `falls` shows one that is down and gets it up by a clip, which `catching_up` follows.
"""
