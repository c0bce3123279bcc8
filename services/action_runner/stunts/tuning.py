"""The numbers that shape stunts. Lengths are in legs, as a clip's are."""

# Pace. Moves are keyed for this leg and this run, and smaller bodies are quicker.
KEYED_LEG_M, KEYED_RUN_M_S = 0.85, 3.7
TEMPO_RANGE = (0.45, 1.15)
HURRY_RANGE = (1.0, 1.35)  # how much quicker a runner's moves are
QUICKEST = 1.35  # of the two together

# Ledges, by their height.
HIGHEST_HOP = 1.9
CATCHES_AT = 2.3  # a jump for a lower one goes as high as for this
LOWEST_HANG = 0.96  # of the height that the hands reach to
ON_TOP = 0.3  # from its corner to where a climber stands
HANGS_OFF = 0.22  # from a wall
DROPS_OFF = 0.64

# Vaults and slides.
RUNNING_TAKE_OFF, WALL_RUN_TAKE_OFF = 1.3, 1.55  # before a wall
KEYED_VAULT, EARLIER_IF_HIGHER = 1.1, 0.45  # the height of its wall, and how much earlier for each 1 more
SLIDING_TAKE_OFF = 2.2
HANDS_ON_TOP, RUNNERS_HANDS_ON_TOP = 0.14, 0.5  # from its near edge, at the most
RUNNING_LANDING, SLIDING_LANDING = 1.35, 1.55  # beyond its far edge
WIDEST_STANDING_VAULT = 0.7  # a walker steps onto anything wider
ROOM_TO_RUN_ON = 2.6  # beyond a stunt's end

# Ladders.
RUNGS_APART = 0.33  # a climber takes as many at a time as come nearest to this
GRIPS_ABOVE_FEET = 1.7
LAST_STEP_BELOW = 1.5  # the ledge
PUSHES_FROM_BELOW = 0.95

# Fitting.
GRIP_GAP_M = 0.008  # between a wrist and what the hand lies on
ARM_REACH = (0.36, 0.98)  # of an arm: how near to its hold a shoulder may be, and how far from it
LEG_REACH = (0.36, 0.975)  # a knee that straightened any further on tiptoe or in the air would snap
FLAT_FOOTED_REACH, ON_TIPTOE = 0.998, -0.5  # the second is a pitch, in radians
SETTLES_WITHIN = 0.22  # a planted foot that is so near to the terrain is put on it
FREED_IN_TICKS = 6  # a foot that is lifted then goes along with the hip
COASTS_FOR_TICKS = 9  # a foot that is in the air as a stunt begins has taken up its keys by then
SMOOTHING_TICKS, ROUNDING_TICKS = 2.5, 1.6  # of each nudge, and of the keyed paths
FLESH_PASSES, BONE_PASSES = 14, 24
BONE_ROOM = 0.025  # that every joint is sure to have
FOOT_ROOM, SWINGING_KNEE_ROOM = 0.02, 0.03  # more, for a foot in the air and for its knee
CLOSE_ENOUGH = 0.003
SOFTEST_LANDING_M_S = 2.0
