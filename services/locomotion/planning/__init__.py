"""Lays out an actor's next move.

`planner` uses its `senses` and chooses among `strides`, `stands`, a run and a leap. `pacing` says how fast the next
step is, and `footfalls` places the feet.
"""
