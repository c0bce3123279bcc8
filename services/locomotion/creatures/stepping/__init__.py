"""A creature on the ground.

`surroundings` finds how far the ground lets it go, and `travel` moves and turns its body towards the goal. `cadence`
picks a gait by speed and turns the cycle, and `feet` lifts each foot in its turn and swings it to a foothold. `stance`
says where the feet belong, and rests the trunk on them. `run_ups` times the approach to a leap.
"""
