"""The numbers that shape a run, in the units of locomotion's `tuning`.

Three numbers in a row are for a jog, a run and a sprint, which are the speeds of GEARS_M_S.
"""

from math import radians


def _degrees(jog: float, run: float, sprint: float) -> tuple[float, float, float]:
    return radians(jog), radians(run), radians(sprint)


GEARS_M_S = (2.3, 4.2, 7.5)

# Pace.
FIRST_STEP_M_S = 2.5
GAIN_PER_STEP_M_S = 1.9  # which dwindles to nothing at TOP_M_S
TOP_M_S = 13.0
MOST_LOSS_PER_STEP_M_S = 3.0
SLOWEST_BOUND_M_S = 1.5  # a slower step of a start or a stop is walked
LAST_STEP_M_S = 1.6  # at the footfall before the closing step
LAST_STEP = 0.5  # the least that is left for the step that ends at that
LEAST_LOSS_PER_STEP_M_S = 1.2  # it runs on until it must brake this hard
BRAKING_M_S2 = 7.0
HARD_M_S2 = 5.0  # a change of speed at which the form is wholly that of driving, or of braking
SLOWING = 1.5  # on steep or broken ground, a natural run takes 1 + this * the sine of the slope as long
LOOK_SPACING = 0.55  # between the places ahead at which a runner judges the ground

# The step.
STEP_S = (0.4, 0.46, 0.33)
STRAINING_STEP_S = 0.3  # in a start or a stop
FIRST_STEP = 0.52
FIRST_LIFT_OFF = 0.3  # of the first step, in which the body tips forward over both feet
QUICKEST_STEP_S = 0.23  # however small it is
CLIMBING_S = 0.2  # more, for each leg of rise or drop
SLOWEST_STEP_S = 0.6
LONGEST_STEP = 2.75
DEEPEST_STEP = 0.42
LANDS_AHEAD = (0.2, 0.29, 0.33)  # the ankle, of the hip
DRIVING_LANDS_AHEAD, BRAKING_LANDS_AHEAD = 0.02, 0.42
LEAVES_BEHIND = (0.3, 0.41, 0.5)
CONTACT_SHARE = (0.33, 0.72)  # the least and the most of a step for which a foot is down
HURRIED_CONTACT_SHARE = 0.25  # the least, for a foot that has landed under the hip at speed
OVERSTRETCH = 1.2  # of LEAVES_BEHIND: a foot that stayed down any longer would drag the hip down
SHORTEST_FLIGHT_TICKS = 3
CONTACT_REACH = (0.98, 0.975, 0.97)
BRAKING_REACH = 0.988
PUSH_OFF_REACH = 0.98  # the knee goes on straightening once the foot has left the ground
RISE = 0.03  # the most by which the hip leaves the ground above the line of its footfalls
GIVE = (0.03, 0.055, 0.015)  # how much further the hip sinks under the weight than its fall alone takes it

# The foot on the ground.
STRIKE = _degrees(14, 8, -16)  # with the heel, the whole sole, and the ball
HILL_STRIKE = radians(-6)
BRAKING_STRIKE = radians(18)
MID_STANCE_ROLL = _degrees(0, 0, -14)
PUSH_OFF = _degrees(-48, -58, -64)
FIRST_PUSH_OFF = radians(-40)
SOLE_DOWN_AT, HEEL_RISES_AT = 0.3, 0.35  # of the time for which it is down

# The leg in the air. A thigh is forward from hanging, a knee is from straight, and toes point down from square.
TRAILING_S = 0.17  # the least time from the push-off to the next two
TRAILING_THIGH = _degrees(-22, -38, -20)  # as the other foot lands
TRAILING_KNEE = _degrees(44, 56, 84)
TRAILING_PER_SLOPE = 0.7  # how much further that knee folds, to clear a stair
FOLDED_KNEE = _degrees(92, 122, 134)  # as the heel passes under the hip
DRIVEN_THIGH = _degrees(48, 70, 78)
KNEE_FOLDS_AT = 0.26  # of the step
THIGH_DRIVES_AT = (0.54, 0.44)  # in a hurried step, and in one that holds its split
SPLIT_HELD = 0.18  # of the step: the thigh then hangs at its highest, while the shin swings out
HOLDS_SPLIT_S = (0.3, 0.4)  # a step as quick as the first has no time for that, and one as slow as the second has
DRIVING_FOLD, BRAKING_SWING = 0.85, 0.7  # shares of those angles
FULL_STEP, LEAST_VIGOUR = 0.9, 0.45  # a shorter step has a smaller swing, down to this share
THIGH_PER_SLOPE = 0.5
THIGH_ABOVE_LANDING = radians(12)
POINTED_TOES = radians(24)  # behind
COCKED_TOES = radians(8)  # as the foot comes through
PAWING = 0.85  # the share of the ground's speed at which a foot is drawn back as it lands
COASTING_S = 0.15  # in which a joint loses speed that takes it nowhere
STRAIGHTEST_KNEE = radians(5)
FOLDED_LEG = (0.4, 0.7)  # the reach from which a foot can be lifted further, and from which fully
HIGHEST_LIFT = 0.45
LIFT_PER_S = 0.7  # of the step: a quick foot that came down from any higher would stamp
CLEARANCE = 0.05  # in mid-swing
UNDER_WAY = 0.8  # the share of that which a foot has from the start, if it was in the air already
SCRAPE = 0.006  # a swing that comes this much short of its clearance will do

# Skids.
SLOWEST_SKID_M_S = 2.8
SKID_M_S2 = 10.0
SHORTEST_SKID_S = 0.55
SKID_UNEVENNESS = 0.02
STEEPEST_SKID = radians(16)
BRACES_IN_S = 0.24
BRACED_FOOT, SQUATTING_FOOT = 0.56, 0.02  # beyond the hip, the way that it slides
SKID_HIP = 0.76  # above the ankles
BRACED_ROLL = (radians(24), radians(-42))  # on its heel, and once round, on its ball
SQUATTING_ROLL = (0.0, radians(-12))  # its heel comes up, so that any turn after the skid is on its ball
PIVOTS_FROM = 0.35  # of the skid
SKID_LEAN = radians(27)  # against the slide
SKID_LEAN_LEAD_S = 0.11
SKID_ARMS = (radians(65), radians(-40))  # on the side of the squatting leg, and of the braced one
SKID_ELBOW = radians(55)

# The upper body.
LEAN = _degrees(8, 13, 24)
DRIVING_LEAN = radians(34)
BRAKING_LEAN = radians(-13)
LEAN_WITH_WEIGHT = radians(2.5)  # to and fro in each step
CURL = _degrees(10, 18, 16)
CURL_WITH_WEIGHT = radians(9)  # to and fro in each step
ARM_SWING = _degrees(27, 37, 52)  # either way
ARM_BIAS = _degrees(-28, -40, -35)
DRIVING_ARMS = 0.7  # of the way to a sprinter's
BRAKING_ARMS = radians(22)  # further forward
ARM_SPREAD = _degrees(14, 26, 20)
ELBOW_OUT = _degrees(10, 16, 8)
ELBOW = _degrees(92, 88, 88)
ELBOW_SWING = _degrees(9, 11, 14)  # an arm closes as it comes forward
ARMS_WIDEST_AT, ELBOWS_WIDEST_AT = 0.54, 0.4  # of the step, for their targets: the springs make them later
FULL_ARM_SWING_S = 0.27  # a quicker step leaves time for only part of it
PELVIS_TURN = _degrees(5, 8, 11)
CHEST_TURN = _degrees(18, 31, 31)
SWAY = (0.022, 0.018, 0.01)  # of the hip, over the standing foot
HEAD_THRUST = radians(7)
HEAD_NOD = radians(5)  # to and fro in each step, a little after the trunk
