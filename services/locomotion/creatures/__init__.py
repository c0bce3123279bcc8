"""Moves the creatures: one planner for any number of legs. Locomotion imports it only for a stage that has one.

Where a person's gait is a chain of moves, a creature's is a cycle. In each tick, from the top down:

- `herding` gathers the orders, and `movers` takes each creature through the rest.
- `stepping/` moves it over the ground in a gait of its `repertoire`, and `aloft/` takes over in the air.
- `carriage/` states the pose of all that rides on the legs.
- `reporting` and `outlines` show it to the rest of locomotion, and to steering.

`state` has the records that they share, and `easing` their springs. `tuning` gives the units of all their numbers.
"""
