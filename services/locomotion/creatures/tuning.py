"""The numbers that more than one part of a creature's motion needs.

Lengths are in legs, times in tempos, speeds in units (see `state.Creature`), and accelerations in g.
"""

ARRIVED_M = 0.001
STEEPEST = 0.9  # rise over run: ground that can be walked
MOST_HZ = 6.0  # of any cycle, so that a film's frames can show it
SHORTEST_BACK = 0.3  # between the fore and the hind feet. With less, they bear the trunk as one.
STEEPEST_TRUNK = 0.8  # the sine of its pitch
BRAKING = 0.6  # at a run
LANDING_STIFFNESS = 2.6  # radians a tempo
DEEPEST_LANDING = 0.42
AT_SPEED = (1.6, 3.0)  # from where the legs begin to land as a sprinter's do, to where they wholly do
