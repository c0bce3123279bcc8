"""The numbers that shape a leap and a fall, in the units of locomotion's `tuning`."""

from math import radians

# Leaving the ground and meeting it.
CROUCH_S = (0.36, 0.6)  # for a launch from no speed at all up to STRONG_LAUNCH_M_S
STRONG_LAUNCH_M_S = 4.5
LANDING_S = 0.38
DEEPEST_CROUCH = 0.52
LAUNCH_REACH_S = 0.085  # the hip is as far past the feet as it travels in this time, at take-off and before landing
LONGEST_LAUNCH_REACH = 0.36
TAKE_OFF_REACH = 0.955  # a knee that straightened fully at that speed would snap
LANDING_REACH = 0.97
TAKE_OFF_ROLL = radians(-32)
LANDING_ROLL = radians(-14)
DROP_TUCK = 0.55  # of a leap's, for one who only falls
TUCK = (0.1, 0.34)
TUCK_FULL_S = 0.7  # the length of flight in which the legs are drawn up fully
TUCK_EASE_S = 0.26
FLAIL_M_S = (2.5, 10.0)  # the falling speeds at which flailing starts and is at its wildest
FLAIL_RAD_S = 13.0
FLAIL_FOOT = (0.3, 0.14)

# Leaping in stride.
SPRING_S = (0.2, 0.34)
DRIVEN_FOOT = (0.18, -0.56)  # from the hip, at the launch
TRAILED_FOOT = (-0.36, -0.6)  # and at the landing
VAULT_ONWARD = 0.45  # the least way left to go, for it to land running
KNEE_ROOM = (0.25, 0.45, 0.65)  # where the ground beyond it must not rise
HARDEST_VAULT_M_S = 5.4
VAULT_ARMS = 0.3  # of a standing leap's swing

# The upper body.
CRAMPED = (1.0, 1.45)  # with a wall this near, a leap is made with the elbows fully bent; this far, not at all
CRAMPED_ELBOW = radians(95)
LEAN_PER_CROUCH = radians(90)  # for each leg's length by which the hip is lowered
CROUCH_LEAD_S = 0.13
WIND_UP_ARM = radians(-62)
LAUNCH_ARM = radians(115)
BALANCE_ARM = radians(48)
FLAIL_ARM = (radians(135), radians(50))  # the middle and the swing
FLAIL_LEAN = radians(-7)
