"""The numbers that shape a creature's fall. Those that it shares with a person's are in the ragdoll's own `tuning`."""

from math import radians

# Bodies. The solver converges only if neighbours have like masses.
MASS_RANGE_KG = (8.0, 150.0)
LIGHTEST_SEGMENT = 0.15  # of the heaviest
LEAST_GYRATION = 0.1  # of the body's length
THINNEST_RADIUS = 0.012  # heights
SWELLS_IN_S = 0.15  # in which its capsules grow to their size, so that one which starts in the terrain does not jump

# The torque of a joint's friction, over the weight times the length of the body.
LIMP_FRICTION, BRACED_FRICTION, SETTLING_FRICTION = 0.0012, 0.005, 0.012
SETTLES_AFTER = 2.2  # keeling times

# Keeling over. It takes so many times as long as its hip would to drop.
KEELING_TIME = 2.1
KEELING_RANGE_S = (0.4, 1.1)
TURNS_SIDE_ON_IN = 0.7  # of that
RELAXES_FOR = 1.6  # likewise
RELAXING = 4.5  # by then, the e-foldings of what is left between its pose and the lying one
RELAXING_IN_THE_PLANE = 0.4  # the share of that with which a bone is also drawn where pymunk moves it
ONTO_ITS_SIDE, ONTO_ITS_BACK = radians(80), radians(160)
SPRAWLS_FROM = 0.5  # one whose legs sprawl further cannot lie on its side, and goes on over
LEVEL_FROM = 0.5  # the level part of a long axis that has a heading

# Being pushed over, and tripped.
TIPPING = 0.35  # rad/s for a push of one length a second
FASTEST_TIP_RAD_S = 2.5
TRIPPING_RAD_S = 2.0
COLLAPSING_RAD_S = 1.0  # for one with no legs to give way

# Toppling one that has stopped on end.
ON_END = radians(48)  # the slope of its back
TOPPLING = 1.2  # times what gravity would do to a rod of its length, were that level
TOPPLES_FOR_S = 3.0  # on the ground. One that is still on end then is wedged.

# Getting up.
USUAL_LEG_M = 0.4  # of one who plays the clip at its own pace
PACE_RANGE = (0.7, 1.3)
BRACED_PACE = 1.25
CAUGHT_UP_M_S = 0.25  # after the clip, a faster joint is still on its way round the terrain
LONGEST_CATCHING_UP_S = 1.0
PLACES_TRIED = 31
FURTHEST_PLACE = 1.0  # body lengths from where it lies
