"""The numbers that shape a run, in the units of locomotion's `tuning`."""

from math import radians

# Running.
RUN_STEP_S = 0.35
RUN_STEP_TIME_EXPONENT = -0.4
DEEPEST_RUN_STEP = 0.42
LONGEST_RUN_STEP = 1.95
RUN_CONTACT = 0.72  # how far the hip travels while a foot is down
RUN_CONTACT_SHARE = 0.44  # the least share of a step that this may be
RUN_CONTACT_AHEAD = 0.44  # the share of it that comes before the hip passes the foot
RUN_CONTACT_REACH = 0.975
RUN_SINK_M_S = 0.95
RUN_SLOWING = 1.5  # on steep or broken ground, a natural run takes 1 + this × the sine of the slope as long
HEEL_KICK = (-0.55, -0.53)  # the trailing foot from the hip, as the other lands
LEAST_KICK = (0.08, 0.14)
RUN_LIFT = 0.1
RUN_HEEL_STRIKE = radians(8)
RUN_PUSH_OFF = radians(-45)
KICK_ROLL = radians(-30)  # more, once it has left the ground
RUN_PUSH_OFF_REACH = 0.985
RUN_RISE = 0.03  # of the hip, from the footfall to the push-off

# The upper body.
RUN_ARM_SWING = radians(45)
FULL_ARM_SWING_S = 0.28  # a quicker step leaves time for only part of it
WIDEST_ARMS = 1.45  # the arms never swing wider than for feet that are this far apart
RUN_ARM_BIAS = radians(-20)
RUN_LEAN = radians(11)
