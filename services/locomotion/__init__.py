"""Moves animated actors over the terrain, as compiled functions over one actor.

All movement is a chain of moves: a step, a turn, a crouch, a flight, a landing. Each is laid out whole when the last
one ends. From the top down:

- `walkers` moves every person on by a tick. Any other build has a planner of its own, in `creatures/`.
- `planning/` chooses the next move. The upper body follows through the springs of `posture`, with its `bearing`, and
  `drive` states the result as the rig's controls. `styling/` says how an actor's style, mood and loads change all that.
- `balancing/`, `leaping/`, `running/` and `walking/` have what is special to each, and `stepping/` what they all plan
  steps with.
- `moves` and `footwork` play a move, on the records of `state` and `style`.
"""
