"""The numbers that shape getting up. Lengths are in legs, and times are for an actor 1.8 m tall."""

from math import radians

# Clearing.
CLEARING_PASSES = 14
CLEAR_ENOUGH_M = 0.0005
CLIMBABLE = 1.3  # what meets a wall slides up it, if its top is no higher above than this
CLIMB_PER_TICK = 0.02
PROP_GIVE_PER_TICK = 0.03  # the most that a point gives way to a loose prop
PROP_ON_TOP = -0.5  # a prop whose way out points down more steeply than this lies on the body, which lifts it off

# The patch.
PATCH_REACH = 2.5
EDGE = 0.45  # a step higher than this ends the patch
LYING_ON = 0.5  # a hip this near above a surface is lying on it
WALL_ROOM = 0.45
LEDGE_ROOM = 0.22
PROP_ROOM = 0.35
LEVEL_ROOM = 0.3  # to either side, within which a step is worth avoiding
UNEVEN = 0.4  # the room that is wanted for each leg's length of such a step
CRAMPED = 10.0  # a place that is short of room counts as so many times that much further away

# Staging.
HIP_MARGIN = 0.15  # from the patch's ends
FOOT_MARGIN = 0.08
CLEAR_OF_RISERS = 0.02
STEEPEST_SLOPE = 0.9
SLIDES_UNTIL = 0.7  # of a clip: by then it has moved from where the body lies to where it is to stand
ARM_SPANS = (0.32, 0.985)  # of its reach
LEG_SPANS = (0.27, 0.998)

# Choosing where to join a clip: what a leg's length or a radian of difference costs.
LATEST_START = 0.78  # of a clip
HIP_MISMATCH = 6.0
FLOATING_MISMATCH = 100.0  # for each leg by which the key's hip is over FLOATS_FROM higher than the body's
FLOATS_FROM = 0.2
TRUNK_MISMATCH = 3.0
LEG_MISMATCH = 0.35
GATHER_TURNS = (radians(60), radians(240))  # by the furthest that a joint must turn,
GATHER_S = (0.35, 0.95)  # the time that it takes to join the clip
SETTING_OFF = 0.3  # of its pace, at which the clip starts while the body gathers itself

# Following the clip.
WAITING_TICKS = 2  # until locomotion has stood up the legs that it will end on
DRIFT_S = 0.12  # in which what motion the fall has left dies away
CATCHING_UP_S = 0.12  # likewise for a joint that the terrain has held back
CATCHING_UP_PER_S = (1.5, 5.0)  # at most: legs for the hip, and radians for a joint
PULL_PER_TICK = 0.02  # on a hand or a foot, to where the clip has it
LONGEST_STEP = 0.025  # in heights: the furthest that any point is sent in a tick,
SHARPEST_SWERVE = 0.008  # the most by which that differs from its last step,
SHARPEST_STOP = 0.028  # and the most that the terrain may make that difference
HOLDING_BACK = 0.6  # the share of a step that is given up, each time that it cannot be cleared

# Handing back to the rig.
LETS_GO_BEFORE_S = 0.45  # of the clip's end
LETTING_GO_S = 0.5  # in which the rig takes the body back and turns it to its old yaw
CAUGHT_UP = 0.15  # it waits for any point that is further than this from the clip's,
LONGEST_WAIT_S = 1.0  # but no longer than this
