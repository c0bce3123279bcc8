"""Every number that shapes how walkers avoid things.

Lengths are in sizes. A size is a height, or the mean of two, but a child is given nearly as much room as an adult. A
cost of 1 is that of a step which brings a walker no nearer to its goal.
"""

from math import radians

ADULT_M = 1.7  # the least size of anyone who is at least half so tall
ARRIVED_M = 0.002
STILL_M_S = 0.05

# Between two hips.
TAKEN = 0.2  # a place that is nearer than this to somebody
CLOSEST = 0.265
CLOSEST_IF_SOLID = 0.3
UNNOTICED = 0.27  # one who will be passed at this distance is no reason to leave a straight way
COMFORT = 0.4  # once there is such a reason
COMFORT_FROM_M_S = 0.8  # the speed of one past the other at which all of that is wanted; companions need none
BESIDE = 0.35  # between those who stand
SLACK = 0.02  # how much nearer than its goal is a walker may come to somebody
KEEPS_LEFT = 0.03  # one who is coming the other way counts as so much further to the right
PASSES_BEHIND = 0.03  # and one who stands as so much nearer to the viewer
PASSES_BEHIND_SPEAKER = 0.14

# Looking ahead.
HORIZON_S = 3.8
SOONEST_S = 0.4  # what comes before this can no longer be helped
ONCOMING_M_S = 1.5  # the least that is allowed for, in how far to look
SIGHT = 2.5  # the least distance at which furniture and a taken place are noticed
OTHER_LEVEL = 0.5  # a thing that is so far above or below, beyond what a slope explains, is not in the way
STEEPEST_SLOPE = 0.85
NEIGHBOURS = 14
RANK_M_S = 0.5  # in choosing those, a meeting that is a second later counts as so many metres further off
FOOTPRINTS = 12

# What a step is taken to be. The gait decides what it really is.
STEP = 0.4  # of a height, at STEP_M_S
STEP_M_S = 1.2
FOOT_AHEAD = 0.45  # of a step, from the hip at a footfall. A walker can stop over that foot.
CLOSING_S = 0.3
RUNS_ABOVE_M_S = 2.3
BRAKING_M_S2 = 4.0
CHANGE_PER_STEP_M_S = 1.8
WALKING_TURN, RUNNING_TURN = radians(44), radians(24)
STOPS_TO_TURN = radians(100)
SHORTEST_LEG = 0.4  # of a diversion, so that it is walked and not shuffled
RUN_UP = 1.5  # a runner who is this near to a leap goes straight on

# Choosing a step. A swerve is from the way to the goal, and a pace is a share of the speed that was asked for.
SWERVES = tuple(radians(side * angle) for angle in (5, 10, 16, 24, 34, 46, 62, 80, 100, 130) for side in (1, -1))
PACES = (1.0, 0.68, 0.4)
SLOWEST_M_S = 0.5  # it waits rather than slow to less
TURN_COST = 0.16  # for the square of a radian
MOST_TURN_COST = 0.3
INTRUSION_COST = 3.0  # of walking right into somebody at once
COLLISION_COST = 4.0  # of a step after which it could not stop clear of them
COLLISION_DEPTH_COST = 40.0  # more, for each size by which it would be too near
HEADING_FOR_FURNITURE_COST = 0.6
WAIT_COST = 0.8
WAIT_COST_PER_S = 0.35  # of being held up
WAIT_S = 0.25  # before it looks again

# Being held up, which is making less than a third of its speed.
HEADWAY = 3.0
NEW_GOAL = 0.2  # a goal that has moved this far is another one
IDLE_PATIENCE_S = 2.0  # then an idler gives up, as does one whose place is taken
PATIENCE_S = 4.0  # then anyone else pushes through
PUSHES_FOR_S = 4.0  # of being held up, that it then has to work off
GIVES_UP_WITHIN = 0.7  # of its goal, rather than push

# Round a footprint.
WITH_IT = 1.6  # times the sight: what lies beyond an obstacle is gone round with it
BERTH = 0.19  # from its edge to the hip of one who goes round it
CLEARS = 0.08  # a way that keeps this far off is not blocked
CUTS = BERTH - CLEARS
SQUEEZE = 0.4 * CUTS  # how far from a place between two footprints their corners are left
GRAZES = 0.07  # no step ends nearer than this
STEPS_OVER = 0.1  # of its own height
STEPS_OUT = 0.25  # one who starts on a footprint, and is off it within this, just walks on
AT_ITS_END = 0.17  # one who is no further in than this from an end stands beside it
CORNER_CUT = 0.35  # how far along its path a walker aims
BEHIND_FURNITURE_COST = 0.12  # as a length of path
BEFORE_BODY_COST = 0.7
HIDES_WITHIN = 0.8
STAYS_ON_SOLID = 0.03  # from its edge

# Standing beside a place that is taken. Costs are as lengths.
PLACE_COLUMNS, PLACE_ROWS = 3, 14  # tried to each side of it
PLACE_ROW = BESIDE / 4
ACROSS_COST = 1.7  # times the way in x, so that it is the depth that gives first
FURTHER_COST = 0.3  # times the walk there
WRONG_SIDE_COST = 0.05  # for standing before a person, or behind furniture
