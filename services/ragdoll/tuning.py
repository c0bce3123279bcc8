"""The numbers that shape a fall. Those with a length are for an actor 1.8 m tall."""

from math import radians
from typing import NamedTuple

# The solver. With one step a tick, joints open by 15% of the actor's height in a 10 m fall.
SUBSTEPS = 8
MOST_SUBSTEPS = 128
SUBSTEP_TRAVEL_M = 0.015  # a fast body gets more substeps, so that it meets thin ground before it is through
ITERATIONS = 10
JOINT_ERROR_KEPT_PER_S = 1e-120  # the share of a joint's gap that is left after a second: 1% after a tick
JOINT_MENDING_M_S = 3.0  # the fastest that a gap is closed, so that a trapped body cannot build up a catapult
LIMIT_MENDING_RAD_S = 8.0
OVERLAP_KEPT_PER_S = 1e-60  # likewise for a contact's depth
COLLISION_SLOP_M = 0.002
SLEEP_AFTER_S = 0.6
SLEEP_BELOW_M_S = 0.03

# Bodies. The solver converges only if neighbours have like masses, so every actor is as heavy as every other.
BODY_MASS_KG = 70.0
PART_MASS_RANGE_KG = (2.0, 15.0)
MOMENT_FACTOR = 2.0
LEAST_GYRATION_M = 0.11
THINNEST_RADIUS_M = 0.02
FRICTION = 0.85
ELASTICITY = 0.08
JOINT_FRICTION_N_M = 2.0
SHORTEST_SEEN = 0.2  # of a leg: a bone that looks shorter than this points at the viewer, and seems to turn too fast

# Whiplash.
WHIPLASH_S = 0.15
LIFTING_PUSH_M_S = 1.8
GROUNDED_WHIPLASH = 0.3
TIPPING = 2.05  # rad/s for a push of one height a second
FASTEST_TIP_RAD_S = 6.0
# How fast limbs fall behind, by the push. If they only kept up with the tipping, a light push would fell a plank.
TRAIL_M_S = ((0.0, 0.75, 3.0, 5.0), (0.0, 3.0, 3.0, 5.0))
BRACED_WHIPLASH = 0.4

# Bracing.
SURPRISE_S = 0.1  # in which the muscles come in
SKIDDING_FRICTION = 0.4
MUSCLE_TONE = 0.03  # radians' worth of stiffness with which a joint holds its stance
LOOKS_AHEAD_S = 0.3
FURTHEST_SEEN_M = 100.0
HEADING_WITH_SPEED = 0.4  # legs for each m/s. It falls the way that its weight will then be from its feet.
FALLEN_THE_OTHER_WAY = radians(60)
HANDS_DOWN = 0.85  # legs from the neck to the ground
SEAT_DOWN = 0.3  # and from the hip
ONTO_THE_HANDS = radians(75)
OVER_THE_HANDS = radians(135)
ROLLS_FROM_M_S = 4.2
SKIDS_FROM_M_S = 7.3
TUCKS_FROM = radians(130)
ROLLS_WITH_HEAD_UNDER = 0.85  # of an arm, from the neck to the crown. A larger head would land before the hands.
TUCKING_RAD_S = 4.0
TUCKS_BETWEEN_M_S = (0.8, 2.2)  # as its head comes down faster, from the one to the other, it stops tucking it
PLUNGING_RAD_S = ((1.5, 3.0), (7.0, -3.0))  # by the m/s at which its head comes down, the fastest that it tips forward
ROLLING_RAD_S = 8.0
ROLLED_OVER = radians(-80)
LONG_FALL_S = 0.6
RIGHTING_PER_S = 6.0
RIGHTING_RAD_S = (-7.0, 7.0)
FLAILING_RAD_S = 10.0
LANDS_CROUCHED_M_S = 2.0  # sideways. A faster one goes on over.
CROUCHED_WITHIN = radians(35)
CROUCHED_REST_M_S = 1.4
BRACED_REST_M_S = 0.45
BRACED_REST_S = 0.12
SHORTEST_BRACE_S = 0.6
LONGEST_BRACE_S = 3.0  # on the ground
SAGGING_S = 0.9
SAGGING_RAD_S = 1.6
SAGS_AGAINST_RAD_S = 12.0  # a joint that gave so fast would be braked with all its strength

# Tripping.
SNAG_S = 0.25
SNAG_N = 700.0
TRIPS_REAR_FOOT_PER_S = 1.0  # being a metre behind counts as much as swinging at so many m/s

# Knees.
KNEE_BIAS = radians(3)  # given to a straight leg, so that it buckles the right way
KNEES_GIVE_RAD_S = 2.0  # the thighs of one who goes limp on its feet, or it would stand for half a second
STRAIGHT_KNEE = radians(20)
KNEE_CROSSED = radians(2)  # less than this on the wrong side is the solver's play, and is left alone

# Slumping and settling. Times are those spent on the ground.
SLUMP_AFTER_S = 0.5
SETTLE_AFTER_S = 2.0
TUMBLING_M_S = 1.5  # a faster body does neither
UPRIGHT = radians(55)  # a torso that is steeper than this is propped up
# So is a hip or a neck that is PROPPED_M higher than it would lie, on the highest ground within GROUND_WITHIN_M. Both
# grow over PATIENCE_S, so that a body across the edges of stairs, or on another, is soon left to lie there.
PATIENCE_S = (1.5, 2.2)
PROPPED_M = (0.1, 0.245)
GROUND_WITHIN_M = (0.0, 0.35)
SETTLING_FRICTION_N_M = 10.0
SLUMP_FRICTION = 0.05
SLUMP_SLACK = radians(100)  # added to either end of the range of a hip or a shoulder
ANKLE_SLACK = radians(35)  # further that a foot points when it is knelt on
POINTING_RAD_S = 5.0
POINTING_N_M = 50.0
TIPPING_OVER_RAD_S2 = 100.0  # for a bone that stands upright
TIPPING_OVER_RAD_S = 2.0  # one that turns faster than this is left to gravity
KNEELING = radians(20)  # a thigh this near to straight down is knelt on

# Rest.
REST_M_S = 0.1
REST_RAD_S = 0.5
REST_S = 0.4
TIMEOUT_S = 6.0
SUPPORTED = 0.2  # the share of its weight that something must bear for a body to count as on the ground
SHORTEST_FALL_S = 0.25
EAGER_M_S = 0.8  # told to recover, it does so once it is on the ground and slower than this

# Proxies, and blows.
PROXY_REACH = 0.65  # heights from the hip that any part of a body can be
PROXY_LEAD_S = 0.1
PROXY_FRICTION = 0.3
PROXY_ELASTICITY = 0.5
MOVING_RAGDOLL_M_S = 1.0  # for its fastest part
PARTED_TICKS = 20
REBOUND_IN_DEPTH = 0.25  # of its speed across the picture, for a prop that is thrown at one who is deeper or nearer
CRUSHED_M = 0.012
RESTING_OVERLAP_M = 0.02
COLLIDING_MASS_KG = 60.0
HEAD_ON_FACTOR = 2.0  # the most by which running into a thing makes its own speed count for more
FOLLOW_THROUGH = 0.6

# Props.
MOVING_PROP_M_S = 0.3  # a scene waits for one that is faster
BOX_ROUNDING = 0.06


class Material(NamedTuple):
    friction: float
    elasticity: float
    rolling_drag_m_s2: float


MATERIALS = {"box": Material(0.55, 0.1, 0.0), "ball": Material(0.8, 0.68, 0.9)}

# Getting up, by the m/s of the fall's worst knock.
BLOW_AS_KNOCK_M_S = ((0.0, 1.5, 6.0), (0.0, 4.0, 8.0))
LOOPS_FROM_M_S = (4.0, 9.0)  # one who is hurt stops for a moment, and one who is badly hurt for two
PACE_BY_HARDNESS = ((1.5, 10.0), (1.35, 1.0))
PACE_WITH_SIZE = 0.25  # the power of its size by which a larger actor is slower
