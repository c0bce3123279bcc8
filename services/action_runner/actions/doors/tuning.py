"""Lengths are in the actor's heights unless they say otherwise. Times go with the root of its size."""

import math

# Standing at a handle.
EASY_REACH = 0.88  # of an arm: how far from the shoulder a handle is best held
LONG_REACH = 0.97  # a stance from which it can lean to within this is a good one
FULL_REACH = 1.05  # the most, with the palm
MOST_LEAN = math.radians(60)
ARM_FROM_HANGING = (math.radians(30), math.radians(52))  # to a low handle, when upright and in a full stoop
LEAST_GAP = 0.13  # from the hip to a handle, and to the prop's side
BEFORE_HANDLE_M = 0.04  # in depth. Any more, and perspective would part the hand from the handle in the picture.
LEAST_AJAR = 0.4  # a lid that cannot be lifted this far is too high
OPEN_ENOUGH = 0.65
UPRIGHT_WITHIN = math.radians(15)

# A full stoop, for a handle on the ground.
STOOP_LEAN = math.radians(52)
STOOP_DROP, STOOP_BACK = 0.62, 0.2  # of a leg

# Working a part.
REACH_S, REACH_LOW_S = 0.4, 0.35  # the second is added for a full stoop
GRASP_S = 0.1
STROKE_S, SHORT_STROKE = 0.7, 0.2  # a longer one takes more time
LET_GO_S = 0.4
STROKE_M_S = 0.95  # for one who walks with it
ENDS_WITHIN = 0.04  # of that walk, at either end, the part does not move
OFF_ITS_WAY = 0.1  # one who has been pushed so far from its place lets go, and starts again

# Going through a door.
MOST_GAP_AT_DOOR = 0.22  # from the hip to its handle, so that the way through keeps to the gap
BEYOND_DOOR = 0.2  # in depth: where one stands inside it
BACKS_IN_AT = 0.4  # quarter turns from the viewer towards the hinge: how one faces who pulls it shut from there
TALLEST = 1.25  # of the doorway's height
HIGHEST_SILL = 0.15
LINED_UP = 0.2  # of its width, from its middle
WAITS_AT = 0.95
WAIT_S = 0.2

# The picture's edge.
OUT_OF_SIGHT = 0.33  # how far past it a hip must be
JUST_PAST = 0.05  # that, for ground that ends soon after
WELL_INSIDE = 0.6
WATCH_S = 0.1
WALKS_UNSEEN = 0.7  # one who is off the stage and no further than this from its entrance walks there

# Being taken through the wings.
LIFT_OFF_S = 0.15
ACCELERATION = 0.045  # in a tick squared
LEAST_LEG_TICKS = 12
FLOATS = 0.02
HALF_STANCE = 0.05
