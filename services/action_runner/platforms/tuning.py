"""The numbers by which solid props move. Lengths without a unit are in an actor's heights."""

HARDEST_M_S2 = 60.0  # a move takes longer than it was told to, rather than start more sharply
PATIENCE_S = 5.0  # for which it waits for somebody to get out of its way
RESTING_M = 0.03  # a prop whose underside is this near to a top stands on it
LOOSE_ABOARD_M = 2.5  # how far above its top a loose prop still goes along in depth
FALLEN_ABOARD = 0.3  # and a ragdoll's lowest joint goes along at all

FLESH = 0.06  # from a joint to the skin, with a little to spare
NUDGES_AT = 0.15  # from the bones of one who stands, at which a slow side pushes it a step away
NUDGE_M_S = 0.7
KNEE_HIGH = 0.25  # what is lower is no wall to be crushed against
BOWLS_OVER_M_S = 0.8  # a side that comes faster knocks people down, and a slower one waits for them
SHOVE_SHARE = 0.7  # of its speed, that such a blow gives the whole body
CRUSH_ROOM = 0.7  # it stops this far from a wall, if somebody is between the two
THRESHOLD = 0.3  # it does not set off while somebody is walking this near to an end of its top

KEEPS_OFF = 0.45  # a walker waits so far from where it will pass
BRAKING_S = 0.6  # and further, by so much of its own speed
WATCH_S = 0.1  # how often those near it look again at their way
WATCHED_WITHIN_M = 8.0
