"""Moves animated actors over the terrain, as compiled functions over one actor.

All movement is a chain of moves: a step, a turn, a crouch, a flight, a landing. `planning/` lays out each one whole
when the last one ends, and `moves` and `footwork` play it; `walking/`, `running/` and `leaping/` have what is
special to each. The upper body follows through the springs of `posture`, with its `bearing`, and `drive` states the
result as the rig's controls. `styling/` says how an actor's style, mood and loads change all of that. `walkers` does it
for every actor, with the records of `state`.
"""
