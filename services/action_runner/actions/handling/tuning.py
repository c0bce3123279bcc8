"""The numbers that shape how things are handled. Lengths are in the actor's heights, unless they say otherwise."""

from math import radians

# What can be moved, in the actor's own weights.
HEAVIEST_CARRIED = 1.5
HEAVIEST_DRAGGED = 3.0
HEAVIEST_CAUGHT = 0.4

# Lifting.
REACHES_FROM_S = 0.3  # into a clip, when the palms begin to make for their holds
RISING_S = 0.6  # over which the palms go from their holds to where they carry
TOE_ROOM = 0.09  # from the root to the near side of a load
NEAREST_LOAD = 0.21  # and to its middle
HIGHEST_GRIP = 0.7  # above the load's underside
SQUATS = ((0.13, 0.55), (1.0, 0.15))  # by the height of the grip, the share of a full squat
STRAINS_FROM = (0.3, 0.8)  # the weights from which it gathers itself once, and twice, before a load moves
GRIP_SLACK = 0.04  # by which a palm may be short of a load that then settles into it
SETTLING_S = 0.12
BEFORE_FEET = 0.25  # of somebody to whom a load is brought

# Carrying a person.
CRADLE_AHEAD = 0.15
CRADLE_BELOW_NECK = 0.17
CRADLE_TURN = radians(55)  # from side-on towards the viewer, so that the one who is carried is not seen end on
CHEST_SHARE = 0.8  # of that turn
KNEES_FROM_BACK = 0.33  # in the heights of one who is carried, between the two arms
SCOOPS_UNDER = 0.06  # by which the bearer stoops lower than the load, since its arms go out to both sides
GATHERING_S = 0.7  # from where it was into the arms, and back
SWINGS_BACK_PER_S = 9.0  # a body that is dropped, into the plane of physics
LYING_BELOW = 0.3  # the neck of one who lies
LAID_DOWN_AT = 0.09
STOOD_DOWN_AT = 0.4
STEPS_ROUND_TO = 0.45  # before one who has been put on their feet
LAID_OUT = 0.25  # the share by which the arms part as it is laid down
FASTEST_SWING_RAD_S = 4.0
TUMBLING_M_S = 0.3  # a fallen body that is faster is waited for
WATCH_S = 0.1  # how often a walk to a load checks on it

# The pose of one who is carried awake. Places are (left, up, ahead) from its hip, in its legs.
SEAT_SAG = 0.2  # from the arms that bear it down to its hip
RECLINE = (radians(-56), radians(24), radians(-26))  # its lean, its curl and its head's lean
DANGLING_FEET = ((0.1, -0.1, 0.7), (-0.1, -0.2, 0.56))
LOOKS_OUT = radians(35)  # its head's turn away from its bearer
CROUCHED_BELOW = 0.93  # of its height at a stand: a bearer's hip that is lower takes the load down with it
DANGLING_PITCH = radians(-10)
IN_LAP = (0.0, 0.22, 0.08)

# Dragging.
DRAG_GAP = 0.28  # from the root to what is gripped
DRAG_GRIP = 0.44  # the height to which that is raised
HIGHEST_DRAG_GRIP = 0.52
FINGER_DEPTH_M = 0.01  # inside a prop's edge
MOST_TIP = radians(24)
LEAST_RAISED, MOST_RAISED = 0.03, 0.17  # the near end
DRAG_SPAN = 0.16
DRAG_M_S = (0.95, 0.4)  # with no load and with the heaviest, for an actor 1.8 m tall
USUAL_DRAG = 1.2
LOSES_GRIP = 0.16
LAST_STRETCH = 0.2  # within which the place to stop is no longer moved
LET_GO_AT = 0.14  # above the ground
STOOP_FOLLOWS = 0.25  # the share of the way to the grip that the stoop goes in each tick
HAULING_STOOP_FOLLOWS = (0.25, 0.06)  # across and up, on the way: the arms swing with a load that snags and sags
FOLLOWS_IN_DEPTH = 0.1  # the share of the way to its hauler's that a body goes in each tick
REPLAN = 0.03

# Catching.
CATCH_WAIT_S = 10.0
CATCHING_RANGE = 3.0  # for a prop that is not named
LONGEST_FLIGHT_S = 6.0
SHORTEST_FLIGHT_S = 0.1
LEAST_FLYING_M_S = 0.3
LOWEST_CATCH = 0.16  # of what comes anyway
CATCH_HEIGHTS = (0.2, 1.12)
BEST_CATCH = 0.72
CATCH_AHEAD = ((0.2, 0.8, 1.12), (0.24, 0.27, 0.1))  # by the height, how far before the root
CATCH_LEEWAY = 0.07  # for which it is not worth a step
SETS_OFF_S = 0.35
TURNS_ROUND_S = 0.5
BACKS_UP_TO = 1.0  # for more it turns and runs
WALKS_UP_TO = 0.3  # forwards
BACKING_M_S, DASH_M_S = 1.7, 4.5
SURE_DASH_M_S = 3.0  # on the whole, from a stand
STEP_COST = 1.5  # for each height that it has to go, against each by which the catch is too high or too low
LATE_COST = 20.0  # and each by which it would be short
CATCH_REACH = 0.37  # from the neck
STOOPED_REACH = 0.44  # likewise but level, for what is lower
EASY_REACH = 0.9  # of an arm
EASY_CATCH = 0.27  # from the neck
LATER_COST = 0.3  # for each second that it lets go by, against each height by which the catch is less easy
QUICKEST_REACH_S, REACHING_S = 0.1, 0.3
EARLY_S = 0.02  # by which the hands are there first
CUPPED = 0.9  # of a prop's size, between two hands
CLOSING_S = 0.1
READY_S = 0.25

# Eating.
TO_MOUTH_S = (0.4, 0.1)  # before a bite: when the food sets out for the mouth, and when it is there

# Pouring.
POUR_S = 1.5
POUR_GAPS = ((0.8, 1.1), (0.26, 0.08))  # by the height of the palm, how far it is before the root
IDLE_POUR = 0.42  # ahead, with no target
OFF_HANDLE = 0.3  # the middle of a cup's mouth is so much of its grip's offset the other way
SPILLS_FROM = 0.03
ABOVE_RIM = 0.09
STREAM_DRIFT = 0.25  # how far the stream goes on from the spout, for the root of each metre that it falls
LOWEST_POUR = 0.52  # the palm does not go lower, to pour on what is low
