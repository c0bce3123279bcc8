"""Every number that shapes how actions are played and filmed. Lengths are in the actor's heights."""

from math import radians

# Default speeds, for an actor 1.8 m tall.
WALK_M_S = 1.2
RUN_M_S = 4.0
STROLL_M_S = 0.9
STEP_M_S = 0.75
HURRY_M_S = 2.1  # in place of a run, in a style that only walks
FASTEST_M_S = 12.0

# Arriving.
ARRIVED_M = 0.015
TALKING_DISTANCE = 0.66
CONTACT_DISTANCE = 0.3
CONTACT_SLACK = 0.06
SAME_DEPTH = 0.06  # near enough to hand something over without another step
EYE_LEVEL = 0.9
LEAST_TO_TURN = 0.1  # a jump shorter than this keeps the facing
LONGEST_SIDESTEP = 0.18  # and so does a walk shorter than this
ONE_STEP = 0.22
REAIM_S = 0.2  # how often a walk to someone checks where they are
FLIES_BY_M_S = 0.1
LEAST_GAP = 0.4  # the share of the usual one that is better than going round to the far side
CHASE_LEAD_S = 1.0
CHASE_PATIENCE_S = 60.0
WANDER_S = 10.0
WANDER_PAUSE_S = (0.4, 1.8)
MINGLING_M = (1.2, 4.0)  # how far one of a crowd strolls
PLACES_TRIED = 8  # for each such stroll

# What is in the way. `kinematics.steering` has the numbers by which walkers go round it.
HANGS_ABOVE_M = 0.2  # furniture that is higher off the ground is on a wall, or on something else
HALF_BODY = 0.1
SPRAWL_IN_DEPTH = 0.5  # of the length of one who lies towards the viewer, to each side of its root
BODY_GRID_M = 0.05
OFF_FURNITURE = 0.04  # from its edge to the hip of one who stands at it
ACROSS_FURNITURE = 0.4  # how much further off one may stop, to talk across it
REACHES_OVER = 0.38  # from its end
SIDE_REACH = 0.27  # in depth, from behind it
LEAST_AHEAD = 0.45  # of the best gap, in x, when it does so
SIDESTEP_M = 1.1  # two who pass each other are less than this apart in depth
LEAP_LANE = 0.33  # from one who stands where a leap would go

# Turning. Yaws are in quarter turns, and twists in degrees.
SAME_YAW = 0.6 / 90
BEHIND = 112 / 90  # one turns round to point at what is further round than this
TO_THE_LEFT = (35 / 90, 145 / 90)  # what lies so far round is pointed at with the left hand
TWIST_S = 0.4
MOST_HIP_TWIST = 45.0  # from the feet
MOST_CHEST_TWIST = 60.0  # from the hips
MOST_HEAD_TWIST = 85.0  # from the chest

# Conversation.
CONVERSATION_RANGE = 2.5
LARGEST_CONVERSATION = 6
ATTENDS_WITHIN = 50 / 90
OPENING = 25 / 90  # from the other, towards the viewer
MOST_OPEN = 45 / 90
LEAST_OPENING = 10 / 90  # less is not worth a step
SEATED_OPENING = (0.0, radians(12), radians(25))  # of the hips, the chest and the head

# Glances. Each actor takes its own time within a range.
EARSHOT = 5.0  # in the speaker's heights
ADDRESSES_WITHIN = radians(65)  # of the way that a speaker faces
GLANCE_DELAY_S, GLANCE_LINGER_S = (0.18, 0.45), (0.6, 1.4)
EYES_LEAD_S = 0.12  # before the head follows
GLANCE_HEAD_SHARE = 0.4  # of its turn for a `look_at`
GLANCE_BEFORE_SEAM_S = 0.25  # in a film that loops, all have ended by then
DROWSY_UP_TO = 0.5  # the strength of `asleep` at which an actor still looks

# Speech.
LINE_START_S = 0.85
CHARACTER_S = 0.068
WIDE_CHARACTER_S = 0.2  # a Chinese, Japanese or Korean character is a syllable or a word
SHORTEST_LINE_S = 1.4
BREATH_S = 0.25  # after a line that a voice has said

# What can be walked.
STEEPEST = radians(40.5)
HIGHEST_STEP = 0.2
WIDEST_CRACK = 0.15
WIDEST_STEP = 0.24  # across ground that is there, but too steep or too small to stand on
NARROWEST_TREAD = 0.06
WALL_ROOM = 0.11
CROUCH_ROOM = 0.36  # that the knees and the head need ahead, in a jump on the spot
CROUCH_LEVELS = (0.15, 0.5, 0.8)  # at which a wall is looked for
LEAST_TOWARDS_A_WALL = 0.2  # the sine of the yaw

# What can be leapt.
HIGHEST_LEAP = 0.72
TALL_LEAP = 0.33
LONGEST_LEAP = 1.75  # between two places at one level
HARDEST_LANDING_M_S = 8.6
LEAP_CLEARANCES = (0.07, 0.16, 0.28, 0.42)
LEAP_RUN_UPS = (0.42, 0.62, 0.9)  # how far from an edge a leap up onto it starts, or one down from it ends
EDGE_ROOM = 0.14
LEAP_COST = 2.5  # as a distance to walk instead
RUNNING_LEAP_S = 0.2  # a runner takes off this much earlier and lands this much later, where it can
RUNNING_LEAP = 0.5  # and at most this far
RUN_UP = 0.55
STEEPEST_RUN_UP = radians(20)
LEAP_WATCH_S = 0.06  # shorter than any take-off
JUMP = 0.27  # how high a jump on the spot goes
JUMP_SHARES = (1, 0.5, 0.2)  # of that, tried in turn under a low ceiling
LOWEST_JUMP = 0.6  # the share of it that a jump to a place at least clears
RUNNING_FLIGHT_S = 0.6  # a leap is not drawn out to last longer
RUN_UP_GAIN_S = 0.45  # a runner leaps farther by as far as it goes in this time, less a walker's share
USELESS_RUN_UP_M_S, FASTEST_RUN_UP_M_S = 1.5, 9.0  # for an actor 1.8 m tall, as is the time above
RUN_UP_M_S2 = 3.0  # how quickly it is sure to gather speed
RUN_UP_SPARE = 0.4  # for its first step
LEAP_REACH = 0.36  # the part of a runner's leap that its legs span, at the two ends together
WIDEST_LEAP_ANGLE = radians(15)  # from going along x, for a jump to be taken in stride
TAKE_OFFS_S = (0.0, 0.35, 0.7)  # after its next footfall, tried in turn by a runner who is told to jump
SHORTEST_RUNNING_JUMP = 0.4
RUNNING_JUMP_SHARES = (1, 0.85, 1.15, 0.7, 0.5)  # of its usual length, tried in turn until there is ground to land on
RUN_OUT_S = 0.7  # it then stops within the distance that it would have run in this time
RUNS_ON_S = 2.0  # likewise, where it makes for until its next run takes over
LEAPS_SHOWN = 100  # of a route, in the overlay

# The camera.
EMPTY_STAGE_M = (-4.0, 4.0)
SHOT_HEIGHT = 2.25  # the least that it shows
SIDE_ROOM = 0.85
HEAD_ROOM = 0.55
HEAD_ROOM_UNDER_GRAPHICS = 0.22  # enough for a raised hand
# By the picture's aspect, the share of it that is below the lowest feet. A tall one has its captions and buttons there.
LOWEST_GROUND_LINE = 0.14  # to which it sinks, to make room under graphics at the top of the screen
GROUND_LINE = ((9 / 16, 1.0, 16 / 9), (0.36, 0.24, 0.2))
TALL_SHOT = 1.2  # times SHOT_HEIGHT, for the tallest
LOOP_SPRAWL = 0.25
PROP_ROOM_M = 0.25
SPRAWL = 0.4
WIDE_ASPECT = 16 / 9  # ranges shrink in a narrower picture
TWO_SHOT_RANGE = 5.0
LOOK_AHEAD_S = 0.9
LAG_S = 0.9
FORESIGHT_S = 0.25
SEES_GROUND = 5.0
GRAPHIC_RANGE = 1.5  # a chart or a list whose near edge is within this of the action is wholly in the shot
BYSTANDER_RANGE = (3.0, 5.0)  # one this near to the action is in the shot; one this far is not
PAN_RAD_S = 2.3
ZOOM_RAD_S = 1.7
URGENCY = 2.5  # how much quicker the camera gets when a subject is about to leave the picture
URGENCY_S = 0.4  # the time that takes to build up
CUT_BEYOND = 1.2  # a new subject that is so many pictures off screen is cut to

# Clips.
BLEND_S = 0.4
POSE_BLEND_S = 0.5
LEAVE_LOOP_BLEND_S = 0.3
BLEND_BEFORE_MOMENT = 0.7  # of the time until a hand must be exactly where it is aimed
MOST_HURRY = 1.6  # a gesture that is given less time than this allows is cut short
CLIP_OVERRUN = 0.2  # past the end of the ground
AIM_S = 1.0

# Touching things.
CONTACT = 0.08
REACH_IN_DEPTH = 0.3
GOOD_RANGE = (0.7, 1.12)  # shares of the best gap within which there is no need for another step
REPLAN = 0.04
GRAB_GAP = 0.24
RUMMAGE_ABOVE = 0.08  # of the height of one who is searched, above the spine
GIVING_GAP = 0.5
HANDSHAKE_GAP = 0.48
MEETING_BELOW_NECKS = 0.15
GREETING_RANGE = 3.0
HANDSHAKE_S = 1.9
HANDSHAKE_ENDS_S = 0.85  # reaching out and letting go
HANDSHAKE_CYCLE_S = 0.36
SEATED_REACH = 0.52  # from the hip
SEATED_DIP = 0.05  # how far below the hip one who sits can reach
SAME_SEAT_M = 0.02
TOP_EDGE_ROOM = 0.75  # of its own width, from a prop's middle to the end of the top that it is put down on
SETTLING_S = 0.25
APPEAR_S = 0.3
GLIDE_S = 1.0
THROW_M_S = 8.0
THROW_SPIN_RAD_S = 9.0
SHORTEST_FLIGHT_S = 0.15
IDLE_THROW = 3.0

# Falling.
STUMBLE_S = 0.5  # the least that a push which is survived takes
TRIP_M_S = 2.0  # the least at which one who trips goes forward

# The camera, when it is told what to do.
CAMERA_MOVE_S = 0.7
PAN_S = 1.5
CAMERA_AT_REST = 0.004  # m or m/s, and as a share of the picture's size, within which it stops
PERSPECTIVE_PASSES = 3  # a shot and the places at which it shows what is deep depend on each other
CLOSE_UP = (0.62, 0.8)  # the least width and height that it shows, in the actor's heights
CLOSE_UP_EYE_LINE = 0.56  # from the bottom, which leaves room for a bubble
PROP_CLOSE_UP = 1.5  # times its size
WIDE_MARGIN = 1.2
SHAKE, SHAKE_HZ, SHAKE_FOR_S = 0.022, (9.3, 12.1), 0.45
