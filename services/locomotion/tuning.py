"""The numbers that shape how an actor moves. `walking/`, `running/` and `leaping/` have their own, in the same units.

Lengths are in legs (hip to ankle). Times and speeds are for a leg of REFERENCE_LEG_M. Bodies that differ only in size
move alike when both are scaled by the root of that size, which is `Walker.tempo`. A roll is the angle
of a foot from flat, with its toes up.
"""

from math import radians
from typing import NamedTuple

REFERENCE_LEG_M = 0.9

# Surroundings.
GROUNDED_M = 0.02  # an actor placed this near the ground is on it
FAN_REACH = 2.2
WALL_MARGIN = 0.05  # for the hands
HAND_FREED_AT = 0.1  # above a wall's top
HEAD_MARGIN = 0.3

# Pace.
NATURAL_WALK_M_S = 1.2
FASTEST_WALK_M_S = 2.3  # above this, people break into a run
NATURAL_RUN_M_S = 4.0
FIRST_STEP_PACE = 0.85  # of the speed asked for
LAST_STEP_M_S = 0.95  # at the footfall before the closing step
BRAKING_M_S2 = 4.5
LOSS_PER_STEP_M_S = 2.0  # when told to stop where it is
ARRIVED_M = 0.002

# Steering, for each step.
WALKING_STEER = radians(45)
RUNNING_STEER = radians(25)
SHARPEST_BEND = radians(100)  # for a goal that lies further round, it stops and turns
STEERS_BEYOND = 0.6  # a nearer goal is left to the closing step

# Walking.
HOP_HURRY = 0.45  # how much faster a swinging foot sets out in a step with a hop in it
STEP = 0.79
STEP_SPEED_EXPONENT = 0.45  # the rest of a change in speed comes from cadence
STEP_RANGE = (0.2, 0.92)
TRACK = 0.75  # of the hips' width, between the two feet's lines
WALKING_TOE_OUT = radians(6)
MOST_FOOT_TWIST = radians(30)  # from the way that it is going; a standing foot pivots to stay within this
SLOPE_SHORTENING = 0.55  # times the sine of the slope
HIGHEST_STEP = 0.58
DOUBLE_SUPPORT = 0.19  # of a step, so that each foot is down for nearly 60% of the cycle
FIRST_SUPPORT = 0.2  # the weight shifts before a standing figure lifts a foot
SLOWEST_SWING_S = 0.6
HIP_BETWEEN_FEET = 0.55  # from the rear foot, at a footfall
HIP_TOWARDS_LOWER_FOOT = 0.22  # times the sine of the slope
CONTACT_REACH = (0.9985, 0.98)  # of the leg that lands: on the level, and on a steep step
REAR_REACH = 0.997
FULL_REACH = 0.9994
UNLOCKED_REACH = (0.985, 0.95)  # of a leg that pushes off: in a walk on the level, and in a climb or a run
UNLOCKS_IN = 0.3  # of a step
MID_STANCE_REACH = 0.989  # of the standing leg, half way through a step
LATE_STANCE, LATE_STANCE_REACH = 0.78, 0.997
MOST_BOB_SKEW = 1.6
HIGHEST_BOB = 0.1
SINK_AT_CONTACT = 0.07  # the hip's speed down, as a share of its speed forward: the weight lands after the foot does
LIFT = 0.125
LATE_LIFT = 0.16  # of the lift: the foot comes down from above, so that the leg does not lock on the way
NEAREST_FOOT = 0.46  # to the hip, for a foot in the air
HASTY_FOOT = 3.0  # a foot whose first speed would take it so far in its step keeps low for twice as long
HIGHEST_LIFT = 0.4
KNEE_CLEARANCE = 0.1
HUMP = 0.12
TOE_CLEARANCE = 0.04
CLIMB_DELAY = 1.5  # times the rise: a foot goes up before it goes forward, and forward before it goes down
QUICKEST_STEP_S = 0.21
CLIMBING_S = 0.4  # more, for each leg of rise or drop
EASY_CLIMB, HARD_CLIMBING_S = 0.36, 1.2  # and more again, for each leg of rise beyond that
SLOWEST_STEP_S = 4.0

# The roll of a foot from heel to toe, in a full step on the level.
HEEL_STRIKE = radians(24)
SOLE_DOWN_AT = 0.19  # of the step
HEEL_DOWN_AT = 0.42  # of the step, for a foot that has landed on its ball
BACKWARD_PUSH_OFF = radians(20)  # a foot that steps back leaves by its heel
HEEL_RISES_AT = 0.55  # of the time that the foot stands alone
HEEL_RISE = radians(-24)  # as the other foot lands
PUSH_OFF = radians(-72)
FIRST_PUSH_OFF = 0.55  # of that, from a standstill
ROLL_PEAKS_AT = 0.15  # of the swing
FLAT_FOOTED = (radians(6), radians(22))  # from the one slope to the other, the heel strike goes
HIGHEST_TIPTOE = radians(-75)
TIPTOE_SHORTFALL = radians(4)
PIVOT_ROLL = radians(9)

# Stopping, turning and shuffling.
SHUFFLE = 0.3  # a goal nearer than this is stepped to without turning
CLOSING_SLACK = (-0.1, 0.2)  # how far the closing step may leave the front foot from its usual place
AT_HOME = 0.08
CLOSING_TIME_RANGE_S = (0.32, 0.6)
CLOSING_LIFT = 0.04
CLOSING_REACH, HIGHEST_CLOSING_BOB = 0.993, 0.03  # of the standing leg half way through, and the hip's rise for that
CLOSING_PUSH_OFF = radians(-38)
SHUFFLE_S = 0.3
SHUFFLE_LIFT = 0.05
HIGH_STEP_S = 1.0  # for each leg by which such a foot has to be lifted
TOE_OUT = (radians(6), radians(24))  # standing, seen from the side and from the front
TURN_S = (0.26, 0.46)  # for a step that turns it not at all, and by a half turn
ONE_STEP_TURN = radians(100)
LARGEST_TURN = radians(145)  # in the one step before a walk
TURN_IN_STRIDE = radians(35)
FOOT_LEADS_TURN = 0.6  # of what is left after the step
FOOT_LAGS_TURN = 0.3  # likewise, for the foot that pivots
TURN_DIP = 0.006

# The upper body. Angles are forward, and arms are measured from hanging straight down.
RUN_ELBOW = radians(88)
TIGHTEST_ELBOW = radians(140)
ELBOW_OUT = (radians(8), radians(65))  # seen from the side, and from the front
ARM_OPENS = (radians(10), radians(70))  # from the front, an arm opens to the side as it rises through this range
OPEN_ARM = radians(65)
WRIST_WITH_ELBOW = 0.12
PELVIS_TURN = radians(7)  # for each leg's length by which the feet are apart
CHEST_TURN = radians(6)
HEAD_LEADS_TURN = 0.6  # of the turn that is still to come
CHEST_LEADS_TURN = 0.25
LONGEST_TURN_LEAD = radians(90)
WALK_LEAN = radians(3.5)
LEAN_PER_SLOPE = 0.24
HEAD_WITH_LEAN = 0.45  # the head stays more level than the torso
BEARING_IN_A_RUN = 0.6  # the share of a style's that is kept
DEEPEST_BEARING = radians(60)  # however many styles add to a lean, a curl or a bow
LOWEST_CROUCH = 0.25  # likewise
MOST_WRIST = radians(70)
GAZE_RANGE = radians(32)  # up and down
HEAD_FOLLOWS_GAZE = 0.6  # of the way round to it
HEAD_TURN_RANGE = radians(100)
GAZE_TILT = radians(10)  # seen from the front, a head also tilts towards what it looks at


class Spring(NamedTuple):
    rad_s: float
    damping: float


# Each part follows its target through a spring. The looser ones lag, which is what overlaps the action.
HARDEST_SWING_RAD_S2 = 320.0
SPRINGS = {
    **dict.fromkeys(("lean", "tilt", "breath"), Spring(13, 0.75)),
    "curl": Spring(10, 0.75),
    "hip_turn": Spring(20, 0.9),
    "chest_turn": Spring(16, 0.8),
    **dict.fromkeys(("head_lean", "head_tilt"), Spring(10, 0.65)),
    "head_turn": Spring(15, 0.85),
    "upper_arms": Spring(25, 0.65),
    "elbows": Spring(17, 0.7),
    "wrists": Spring(20, 0.55),
    **dict.fromkeys(("spreads", "swivels"), Spring(12, 0.9)),
    **dict.fromkeys(("side_sway", "side_curl"), Spring(15, 0.85)),
    **dict.fromkeys(("sway", "drop", "stillness"), Spring(9, 1.0)),
    **dict.fromkeys(("at_ease", "effort"), Spring(14, 1.0)),
}
