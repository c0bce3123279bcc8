"""The numbers of riding."""

import math
from typing import NamedTuple

from stickstage.protocol.scene.rideables import Straddle


class Manner(NamedTuple):
    """How one kind of vehicle goes."""

    speeds_up_m_s2: float
    brakes_m_s2: float
    corners_m_s2: float
    steepest: float  # radians
    turn_radius: float  # in its lengths
    backs: bool  # it turns round by backing, and backs to what is just behind it
    boarding_s: float  # for a rider of the usual height


MANNERS: dict[Straddle, Manner] = {
    "astride": Manner(2.9, 2.8, 3.2, math.radians(30), 0.42, backs=False, boarding_s=1.5),
    "inside": Manner(3.6, 4.2, 4.5, math.radians(35), 0.40, backs=True, boarding_s=2.6),
}

# Driving.
FASTEST_M_S = 30.0
EASES_S = 0.18  # the time in which the acceleration follows what is wanted of it
HARD_BRAKING = 2.0  # times the usual, for somebody in the way
CREEP_M_S = 0.04
BACKS_M_S = 2.5
BUMP_M_S = 1.6
SLOWS_UPHILL = 1.1  # the share of its speed that pedalling loses for each radian of slope, and gains downhill
LOOKS_AHEAD_M = 0.7  # beyond where it could stop
LOOKS_EVERY_TICKS = 4
FORESEES_S = 1.0  # of where a passer-by is going
RUNS_DOWN_M_S = 1.5  # from which it knocks down somebody whom it could not stop for
PATIENCE_S = 6.0  # for which a rider waits for the way to clear
REPLAN_S = 0.5
ACTIONS_FORESEEN = 16  # in a rider's queue, to see whether it rides on

# Pedalling.
GEAR_M = 3.6  # that a turn of the cranks takes it, for cranks of USUAL_CRANK_M
USUAL_CRANK_M = 0.16
FASTEST_CADENCE_RAD_S = 13.0
CADENCE_EASES_S = 0.15
FREEWHEELS_BELOW_M_S2 = -0.6  # of the push that is needed, with gravity's
FOOT_DOWN_BELOW_M_S = 0.9
FOOTING_S = 0.4
SETS_OFF_AT = 0.75  # the `footing` below which the foot is off the ground

# Springs.
ROLL_RAD_S, FALL_RAD_S = 11.0, 5.0
PROPPED_ROLL, FALLEN_ROLL = math.radians(5), math.radians(74)
ROCK_RAD_S, ROCK_DAMPING = 11.0, 0.4
ROCK_PER_M_S2 = math.radians(0.42)
SLAM_RAD_S = 0.1  # that a door gives the springs as it shuts
SWINGS_SHUT_RAD_S = 2.0  # a door that has been left open
SETTLES_S = 0.12  # onto its wheels, from how the scene left it
RIGHTED_IN_S = 0.4  # one that physics has left lying
AT_REST = 1e-4  # in radians, metres and their rates

# Paths.
THERE_M = 0.1
EASY_SWERVE, WIDEST_SWERVE = 0.22, 0.6  # metres of depth for each one along x
TIGHTER_TURNS = (1.0, 0.5, 0.15)  # shares of the usual radius, tried in turn
BACKS_WITHIN = 1.1  # of its lengths
PASSES_AT_M = 0.2  # from an obstacle
STOPS_BEFORE_M = 0.7  # an actor or a prop that it goes to
LANES_TRIED = 8
PATH_SAMPLE_M, GROUND_SAMPLE_M = 0.25, 0.05
KERB = 0.35  # of a wheel's radius: the highest step that it takes
HALF_PERSON = 0.12  # in heights

# Riders. Lengths are in legs, unless they say otherwise.
LEG_REACH = {"astride": 0.95, "inside": 0.90}  # to the footrest, or to the pedal at its furthest
TIGHTEST_LEG = 0.33
OFF_THE_SADDLE = 0.5  # how far a short rider's hip may be from it, standing on the pedals
ARM_REACH = 0.92  # of an arm and its palm
FULL_ARM_REACH = 0.94
LEANS = {"astride": (math.radians(6), math.radians(65)), "inside": (math.radians(-30), math.radians(25))}
ANKLING = (0.62, math.radians(-8))  # a foot's pitch: the share of its shin's, and what is added to that
STANDS_BESIDE = {"astride": 0.36, "inside": 0.5}  # from the vehicle's midline
DOOR_BESIDE = 0.2  # and a shut door, which a picture shows there too

LOWEST_BACK = 0.45  # of a creature that is ridden, in its rider's heights
