"""The numbers that shape a walk and a stand, in the units of locomotion's `tuning`."""

from math import radians

# The arms. A swing is for each leg's length by which the feet are apart.
ARM_SWING = radians(23)
WIDEST_ARM_SWING = radians(85)  # which no style quite reaches
ARM_BIAS = radians(-9)
ARM_LEAD_S = 0.06  # the arms answer the legs this far ahead, which makes up for their springs
ELBOW_LEAD_S = 0.035  # and the forearms less far, so that they trail
ELBOW = radians(15)
WALKING_ELBOW = radians(29)  # in the middle of its swing
ELBOW_SWING = (radians(6), radians(21))  # behind the body, and ahead of it
WRIST_DRAG_S = 0.07  # a hand points the way that its forearm did this long ago
MOST_WRIST_DRAG = radians(28)
WALKING_ARM_SPREAD = radians(6)
STANDING_ARM_SPLIT = radians(52)
STANDING_ARM_BIAS = radians(-7)

# The trunk.
PELVIS_TURN = radians(5.5)
CHEST_TURN = radians(10)
TWIST_LEAD_S = 0.1
PELVIC_DROP = radians(4)
DROP_LEADS = 0.18  # of a step: the pelvis drops most just after the foot has left the ground
SWAY = 0.024
TRUNK_LAG_S = 0.1  # of its springs
STEP_LEAN = radians(1.4)  # the trunk pitches forward over each standing leg
STARTING_LEAN = radians(4.2)  # for each m/s² of a step's mean acceleration
BRAKING_LEAN = radians(2.6)
HARDEST_SURGE_M_S2 = 3.0  # more than this adds no lean
LEANS_INTO_SURGE = (1.5, 0.4)  # the share of that lean, as the step begins and as it ends
LEANS_INTO_BRAKING = (1.6, -0.7)  # the trunk goes on a little once the legs have stopped
CROUCH_ON_SLOPES = 0.35  # the share of a style's that is left where the heel strike has gone
GLANCE_S = 4.6  # to look one way and then the other
GLANCE_SNAP = 3.0  # the higher, the quicker the turn and the longer the look

# Slopes and stairs.
STEEPEST_FLAT_FOOT = radians(20)  # up a steeper slope, the heel stays off the ground by the rest
HEEL_RISE_UPHILL = 0.35  # of the slope: so much more by the end of a step
HEEL_SINKS_DOWNHILL = 1.3  # of the slope, for a style that keeps it up
CARE_IN_A_DROP = 1.4  # a step down is given the time of one that climbs so many times as far
CLIMB_OF_SWING, DROP_OF_SWING = 0.75, 0.9  # the share of a foot's whole rise or drop that it is given time for
RISERS_FROM = (radians(4), radians(12))  # by which a step is steeper than the ground that it lands on
TREAD_REACH = 0.992  # of a leg that lands on a tread
EARLY_STANCE, EARLY_STANCE_REACH = 0.28, 0.991  # a share of the step, and the standing leg then, going down
CLIMB_KEPT_ON_TREADS = 0.2

# Long feet.
USUAL_FOOT = 0.11  # from the ankle to the ball
LEAST_FALL = 0.043  # of the hip from a straight leg's height, at the end of a full step
BACK_WITH_FALL = 1.8

# A knee folds as its foot pushes off, which draws the foot up behind.
FOLDED_REACH = 0.9  # after a full push-off
FOLDED_AT = 0.34  # of the swing
UNFOLDED_AT = 0.75
FOLDS_FOR_LIFT = (0.12, 0.5)  # from the one lift to the other, it folds fully however little it pushes

# Styled steps.
LONGEST_STEP = 1.0
BRISKEST_STEP_S = 0.3  # short steps lengthen sooner than come quicker than this
LEAST_SUPPORT = 0.06  # of a step, with both feet down
LONGEST_SUPPORT = 0.3  # more than the plain walk's
MOST_LINGER = 0.8
HOLDING_BACK = 0.24  # of a step, times the linger: how much nearer the hip stays to the foot that it leaves
FLOURISH_S = 0.36  # a quicker swing leaves time for only part of a high knee
STEEPEST_STRIKE = radians(45)
STEEPEST_PUSH_OFF = radians(-85)
TIPTOE_FROM = radians(15)  # a heel that stays this high also lands toes first
TIPTOE_STRIKE = 0.8  # of the heel's own height, since the leg slopes back from it

# Backwards, the roll of a foot is from toe to heel.
FASTEST_BACKWARD_M_S = 1.8
BACKWARD_STEP = 0.88  # of a forward one
BACKWARD_STRIKE = radians(-34)
BACKWARD_TOE_RISE = radians(9)  # as the other foot lands
BACKWARD_LIFT = 0.6  # of a forward one

# Hops. Shares are of the step.
TAKE_OFF_AT, HOP_LANDS_AT = 0.29, 0.75
LEAST_HOP = 0.01
STEEPEST_HOP = radians(17)
HOP_ROLLS = (radians(-4), radians(-42), radians(-24), radians(-12))  # in the crouch, at take-off, at landing and after
HOP_REACH = (0.985, 0.97)  # at take-off and at landing
HOP_TUCK = 0.07
HOP_DIP = 0.05

# Sidesteps.
NO_TURN_WITHIN = 0.75  # a goal this near is stepped to without turning, if the actor is to face there as it does now
NO_TURN_YAW = radians(20)  # or within this of that
STRAIGHT_ON = radians(12)  # a goal within this of ahead or behind is reached in ordinary steps
SIDESTEP = 0.46
SIDESTEP_STRETCH = 0.25  # of one: so much more is shared out, sooner than take another
ARMS_OUT_WITH_FEET = radians(22)  # for each leg's length by which the feet are wider apart than at a stand
LEAST_SIDESTEP = 0.06
SIDESTEP_S = (0.28, 0.7)
SIDESTEP_LIFT = 0.06
SIDESTEP_ROLLS = (radians(-24), radians(-14))  # as a foot pushes off, and as the leading one lands
SIDESTEP_FLOW = (0.95, 0.55)  # of the mean speed, after the leading foot's step and after the other's

# Standing.
BREATH_S = 3.9
BREATH_LEAN = radians(0.6)
BREATH_CURL = radians(1.5)
BREATH_ELBOW = radians(2.5)
DRIFT_S = (7.3, 4.7)  # two periods that seldom line up
DRIFT_LEAN = radians(0.5)
DRIFT_HEAD = radians(2.2)
SHIFT_EVERY_S = 7.0  # on average
SHIFT_S = 1.3  # that the weight takes to cross
FIRST_SHIFT_S = 0.8  # at the soonest
LOOP_SHIFT = (0.15, 0.55)  # of a film that loops: when the weight starts on to a leg, and back
SHORTEST_SHIFTING_LOOP_S = 5.0
OVER_THE_FOOT = 0.5  # of the way from the middle to the ankle that bears the weight
RESTING_SIDE_CURL = radians(9)
RESTING_TILT = radians(-1.2)
RESTING_HEAD_TILT = radians(-2)

DEEPEST_GIVE = 0.06  # in legs: how far the hip sinks in a step that follows a leap
