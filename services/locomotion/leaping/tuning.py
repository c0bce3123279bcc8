"""The numbers that shape a leap and a fall, in the units of locomotion's `tuning`.

A leg's pose is the angle of its thigh, forward from hanging, and that of its knee from straight.
"""

from math import radians

# Gathering and landing. Of two numbers, the first is for no speed at all, and the second for STRONG_LAUNCH_M_S.
STRONG_LAUNCH_M_S = 4.5
CROUCH_S = (0.36, 0.62)
CROUCH_DEPTH = (0.1, 0.52)
LANDING_S = (0.36, 0.86)
LANDING_DEPTH_S = 0.14  # the hip sinks as far as it would fall in this time, until that nears DEEPEST_CROUCH
DEEPEST_CROUCH = 0.55
LAUNCH_REACH_S = 0.095  # the hip is as far past the feet as it travels in this time, at take-off and before landing
LONGEST_LAUNCH_REACH = 0.42
TAKE_OFF_REACH = 0.96  # the knees go on straightening in the air
LANDING_REACH = 0.97
TAKE_OFF_ROLL = radians(-45)
LANDING_ROLL = radians(-16)

# In the air.
TUCK = ((radians(84), radians(124)), (radians(42), radians(104)))  # the front leg, and the other
TUCK_FULL_S = 0.62  # the length of flight in which the legs are drawn up fully
TUCK_EASE_S = 0.32
TUCKED_AT = 0.5  # of a flight that is too short for that
REAR_LEG_LAG = 0.1  # of the time that the tuck takes
DROP_TUCK = 0.55  # of a leap's, for one who only falls
POINTED_TOES = radians(30)
FLAIL_M_S = (2.5, 10.0)  # the falling speeds at which flailing starts and is at its wildest
FLAIL_RAD_S = 13.0
FLAIL_LEG = (radians(30), radians(26))

# Leaping in stride.
SPRING_S = (0.1, 0.34)
LONGEST_SPRING_REACH = 0.6
DRIVEN_LEG = (radians(62), radians(108))  # at the launch
DRIVES_IN_S = 0.2  # a quicker spring leaves time for only part of that
SPLIT = ((radians(80), radians(62)), (radians(-32), radians(58)))  # the front leg and the other, in mid-flight
VAULT_PAWING = 0.25
VAULT_ONWARD = 0.45  # the least way left to go, for it to land running
KNEE_ROOM = (0.25, 0.45, 0.65)  # where the ground beyond it must not rise
HARDEST_VAULT_M_S = 5.4

# The upper body.
CRAMPED = (1.0, 1.45)  # with a wall this near, a leap is made with the elbows fully bent; this far, not at all
CRAMPED_ELBOW = radians(95)
LEAN_PER_CROUCH = radians(95)  # for each leg's length by which the hip is lowered
LANDING_LEAN_PER_CROUCH = radians(75)
CROUCH_LEAD_S = 0.13
STRETCH_LEAN = 0.3  # of the angle from upright at which it leaves the ground
STRETCH_ARCH = radians(-9)
STRETCH_CURL, TUCK_CURL, LANDING_CURL = radians(-26), radians(34), radians(36)
TUCK_LEAN = radians(4)
TUCK_TURN = radians(18)  # of the chest, with the higher knee
TUCK_NOD, LANDING_NOD = radians(20), radians(30)  # it looks for the ground, and its head goes on down
WIND_UP_ARM = radians(-68)
THROWS_ARMS_AT = 0.55  # of the crouch
LAUNCH_ARM = radians(122)
ARMS_OPEN = (0.15, 0.8)  # from the one share of the flight to the other
BALANCE_ARMS = (radians(48), radians(-38))  # coming down; by the front leg first
BALANCE_SPREAD = radians(46)
LANDING_ARMS = (radians(22), radians(-16))
LANDING_SPREAD = radians(14)
ELBOW, BALANCE_ELBOW = radians(18), radians(46)
ARMS_APART = radians(10)  # either way in a swing, so that both are seen
VAULT_ARMS = ((radians(-68), radians(50)), (radians(62), radians(75)))  # each with its elbow; by the front leg first
VAULT_TURN = (radians(10), radians(22))  # of the pelvis and the chest
VAULT_LEAN = (radians(10), radians(20))  # rising, and landing
FLAIL_ARM = (radians(135), radians(50))  # the middle and the swing
FLAIL_LEAN = radians(-7)
