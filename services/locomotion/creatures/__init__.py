"""Moves the creatures: one planner for any number of legs. Locomotion imports it only for a stage that has one.

Where a person's gait is a chain of moves, a creature's is a cycle. In each tick, from the top down:

- `herding` gathers the orders, and `movers` takes each creature through the rest.
- `surroundings` finds how far the ground lets it go, and `travel` moves and turns its body towards the goal.
- `cadence` picks a gait of its `repertoire` by speed, and turns the cycle. `feet` lifts each foot in its turn, and
  swings it to a foothold. `leaps` and `flying` take the place of these in the air.
- `trunk` rides on the feet, `bearing` adds the neck, tail, ears and arms, and `wings` the wings. `idling` keeps one
  who stands alive, and `ducking` lifts its tail and head over steps.
- `reporting` and `outlines` show it to the rest of locomotion, and to steering.

`state` has the records that they share, and `tuning` the numbers.
"""
