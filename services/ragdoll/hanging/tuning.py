"""The numbers that shape hanging from a ledge. Lengths are in legs, and times are for an actor 1.8 m tall."""

from math import radians

CATCHES_WITHIN = radians(115)  # of upright
CATCHES_AGAIN_AFTER_S = 0.7  # of losing its grip
HANGS_S = 1.4  # from the catch until it pulls
PULLING_PACE = 0.72  # of a climber's, who has not just had a fright
SWING_FADES_S = 0.45  # of the pull
LEDGE_MOVES_M = 0.3  # in a tick, at the most

# Swinging. The arms are a spring from TAUT of their whole reach.
TAUT = 0.88
ARMS_RAD_S = 11.0
ARMS_DAMPING = 0.4
STOPS_IN_S = 0.05  # at the end of its reach, or at the wall
DRAG_PER_S = 1.3
PLUMB = 0.26  # from the wall to a hip that hangs beside it
NEAREST_TO_WALL = 0.6  # of that
WALL_RAD_S = 13.0
WALL_DAMPING = 0.35
UNDER_A_SHELF_RAD_S = 2.0  # with no wall, the forearms lean on the ledge's rim instead
TRUNK_FOLLOWS = (0.5, 0.85)  # of the angle at which the hip hangs from the hands: swung in, and swung out
LEGS_FOLLOW = 0.6
LEGS_RAD_S = 6.5
LEGS_DAMPING = 0.35
LEGS_FLUNG = 0.55  # of the hip's acceleration

# The legs pedal for a foothold.
KICKING_RAD_S = 11.0
KICK = (0.13, 0.2)  # ahead, and up

# Posing.
WRIST_M = (-0.012, 0.014)
FINGERTIPS_M = 0.008  # above the top
ARM_SPANS = (0.3, 0.985)  # of its reach
LEG_SPANS = (0.29, 0.985)
LEG_MARGIN_M = 0.01
HIP_IS_OVER = 0.25  # the ledge, from which height a knee goes over that and not back from it
LEANING_DAMPING = 0.15
PASSES = 5  # in which a limb is moved out of the wall
CORNER_ROUNDING = 0.15  # over which an overhang stops being in the way of what is under it
