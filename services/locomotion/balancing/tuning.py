"""The numbers that shape a flinch and a stagger, in the units of locomotion's `tuning`."""

from math import radians
from typing import NamedTuple


class Flinch(NamedTuple):
    """What a blow of FLINCH_M_S adds to the rates of the posture's springs, in radians or legs a second."""

    lean: float  # the first four go with the blow
    head: float
    curl: float
    sway: float
    hunch: float  # the rest are the same whichever way it comes
    drop: float
    arms: float
    elbows: float


# By BodyPart. What is struck goes with the blow, and the rest is left behind.
FLINCHES = (
    Flinch(lean=12.0, head=27.0, curl=20.0, sway=0.2, hunch=0.0, drop=0.9, arms=17.0, elbows=28.0),
    Flinch(lean=12.0, head=-9.0, curl=-11.0, sway=1.3, hunch=3.0, drop=0.9, arms=18.0, elbows=24.0),
    Flinch(lean=-8.0, head=-6.0, curl=-5.0, sway=3.0, hunch=4.0, drop=5.0, arms=25.0, elbows=16.0),
    Flinch(lean=-19.0, head=-19.0, curl=-20.0, sway=4.0, hunch=3.0, drop=2.2, arms=14.0, elbows=38.0),
)
FLINCH_M_S = 1.0  # a flinch goes with the root of the speed,
HARDEST_FLINCH = 1.05  # up to so many times that one
FLINCH_EASES_S = 0.13
FLINCH_LASTS_S = 0.45  # for which a figure's own pose gives way to it
ARCHES = 0.55  # a back bends backwards by this share of what it would forwards

QUICKEST_TEMPO = 0.9
DROP_IN_A_STAGGER = 0.35  # of a flinch's, since the knees are bent already

# Steps. Of two numbers, the first is at no speed and the second at HURRIED_M_S.
HURRIED_M_S = 3.5
STEP_S = (0.3, 0.235)
HIP_HEIGHT = (0.98, 0.915)  # above the ankles
LIFT_EASES = 0.3  # of a swing from the ground, or a straight knee would snap
STEP_LIFT = (0.08, 0.2)
DIP = (0.0, 0.012)  # of the hip in mid-step
FASTEST_SINKING_M_S = 0.7  # of the hip, as a step begins
FLYING_STEP_S = 0.19  # for one who has both feet in the air
FASTEST_LEGS_S = (3.9, 6.8)  # backwards or sideways, and forwards. The feet scrub off any more.
CENTRE_OF_MASS = 1.1  # its height
PUSH_EASES_S = 0.045  # by which the hip falls behind one that took on the whole push at once
LOSS_PER_STEP_M_S = 0.7
LEAST_KEPT = 0.7  # of its speed, in a step
SLOWING_ON_SLOPES = 3.5  # times the square of the slope
LONGEST_REACH = 0.4  # of a foot beyond the hip
CROSSING_REACH = 0.45  # of that, for a foot that has to cross the other
CROSSES_IN_FRONT = 0.16
SIDEWAYS_FROM = 0.7  # the sine of the angle between the way that it faces and the way that it goes
ONE_STEP_M_S = 1.3  # a slower one steps out with the foot that is on that side already
LANDING_REACH = 0.98
LOWEST_HIP = 0.62  # above the ground under it
CLOSING_S = (0.3, 0.5)
CLOSING_LIFT = 0.06
REJOINS_WITHIN_M_S = 0.45  # of the pace that it had
SLOWEST_REJOINING_M_S = 0.7
STEP_FOR_EACH_M_S = 1.2  # of a push: the least that it breaks a stride for
LEAP_WITHIN_S = 0.8  # one who is so near to a leap in stride makes it, and staggers as it lands
ALOFT_M_S = 0.3  # a foot that moves faster is not standing
FASTEST_ROLL_RAD_S = 17.0
ROLLING_PER_S = 20.0  # of what a foot has still to roll
ROLL_KEPT = 0.4  # of its rate, in each tick
PUSH_OFF_ROLL = radians(-48)
HEEL_OFF_ROLL = radians(18)  # of a foot that is left in front
LANDING_ROLLS = (radians(-24), radians(12))  # backwards, and forwards
PEELS = (0.08, 0.36)  # from the hip, as it starts to roll off the ground and once it has

# A leg in the air.
NEAREST_FOOT = 0.56  # to the hip
STRAIGHTEST_KNEE = radians(26)  # in a hurry
SHARPEST_KNEE = 0.013  # in heights: the most by which its bending changes a knee's step from one tick to the next
FOLDS_SHARPER = 1.8
KNEE_LAG_KEPT = 0.6  # in each tick

# A foot that the hip has left behind is dragged along.
DRAGGED_FROM = (0.15, 0.5)  # behind the hip: if its leg is straight, and in any case
OVERSTRETCHED = 1.005  # or sooner, on the way up a hill
DRAGGED_AT = 0.52  # behind the hip
DRAGGED_REACH = 0.93
DRAWN_IN = 0.4  # of what it is beyond that, in each tick
DRAGGED_HEIGHT = 0.17
DRAGGING_PER_S = 9.0
DRAGGED_SPEED_KEPT = 0.62  # in each tick

# Obstacles.
LOOK_SPACING = 0.1
LOOKS_BEYOND = 1.6  # the place where it would stop
SHEER_WITHIN = 0.45  # ground that rises or drops by more than a step within this is in the way
SHEER = 0.11  # and it begins where it does so by this much in one spacing
BISECTIONS = 10
WALL_RAYS = (0.65, 0.93)  # in heights, besides that of the highest step
BODY_ROOM = 0.12  # between the body and a wall
ARM_ROOM = 0.85  # of an arm, more, where the hands can take the weight
EDGE_ROOM = 0.12  # besides what the foot needs
STOPS_WITHIN = 0.18  # one who would come to rest so near to an obstacle is stopped by it
ARRESTING_S = (0.2, 0.36)  # the step that stops it there
LEFT_TO_CLOSING = 0.4  # of the way there, at the most
ARRESTED_M_S = 0.8  # as the foot lands that stops it there
GOES_OVER_M_S = 1.2  # at the edge
STEPS_OVER = 0.3  # how far past the edge the hip is when it falls
LEANS_S = 0.4
TEETERS_S = 1.15
REBOUND_M_S = 0.8  # at which it steps away afterwards

# The upper body, in a stagger from FULL_PUSH_M_S or more. Of two numbers, the first is going backwards.
FULL_PUSH_M_S = 2.4
LEAST_ALARM = 0.4
ROUSED_IN_S = 0.17
CALMS_IN_S = 0.5
WHEELS_FROM_M_S = 2.3
LEAN = (radians(-22), radians(34))
CURL = (radians(14), radians(-10))
HEAD_LEAN = (radians(2), radians(8))
TILT = radians(21)
SIDE_CURL = radians(-16)
HIP_TURN = radians(24)  # towards the way that it goes, sideways
RECOIL = -0.25  # of the lean, once the weight is caught
ARMS = (radians(42), radians(0))  # forward from hanging
ARM_FLAIL = (radians(50), radians(85))  # either way, against the legs
SIDEWAYS_ARMS = (radians(48), radians(88))  # out: the one that leads, and the one that is thrown up behind
SIDEWAYS_FLAIL = radians(30)
ELBOWS_DOWN = radians(200)  # the swivel that turns the forearm of an outflung arm upwards
ARM_SPREAD = radians(28)
ELBOWS = (radians(22), radians(48))  # an arm that is behind, and one that is ahead
CHEST_TURN = radians(14)

# Teetering.
TEETER_LEAN = (radians(-24), radians(46))
TEETER_SWAYS = 2  # out over the edge and back
TEETER_HIP = 0.11  # goes back by this much as the trunk goes out
TEETER_ROLL = radians(-22)
WHEELS = 2  # turns of the arms
WHEELING_RAD_S = 13.0
WHEELING_RAD_S2 = (110.0, 35.0)  # the two arms differ, so that both are seen
WHEEL_CLOSES_PER_S = 9.0
WHEELING_SPREAD = (radians(20), radians(48))  # from the side, and from the front

# At a wall.
WALL_LEAN = (radians(-3), radians(13))
WALL_TILT = radians(6)
HAND_SPAN = 0.95  # of an arm, to a wall that is behind it. A more bent one would have its elbow in the wall.
ELBOWS_OUT = radians(55)  # for the same reason
HANDS_APART = 0.07  # in height
HAND_BELOW_TOP = 0.06
REACHES_IN_S = 0.24
LETS_GO_IN_S = 0.3
FINGERS_ON_WALL = (radians(-25), radians(160))  # from hanging: behind it they point down, and otherwise up
MOST_WRIST = radians(75)
PRESSES_M = 0.01  # a wrist is aimed so far into the wall, which the rig stops it at
