"""Chooses an actor's next move.

`planner` chooses among a stride, a stand, a skid and a leap. `pacing` says how fast a stride is, and so of which gait.
"""
