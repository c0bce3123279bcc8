"""The numbers that shape what two do together. Lengths are in the mean of their heights, unless they say otherwise."""

PARTNER_RANGE = 3.0  # in the actor's own heights, for one who is not named
NECK = 0.8  # its height
WATCH_S = 0.2  # how often a walk to a partner checks on them
FULL_CROUCH = 0.27  # in its own heights: how far the shoulders come down in the clip `crouch_to`
LEAST_CROUCH = 0.15  # a smaller share of that is not worth it
KNEE_ROOM = 0.04  # by which two stand further apart at a full crouch
MEETS_WITHIN_S = 0.1  # of a clip's moment

HIGH_FIVE_GAP = 0.84  # of the two arms together, for two of one height
HIGH_FIVE_ABOVE = 0.22
SLAP_S = (0.22, 0.14)  # for which the palms make for each other, and then stay together

HUG_S = 1.5
HUG_GAP = 0.46  # at which the arms open
CLOSED_GAP = 0.18  # in the shorter one's heights, besides the thickness of the two trunks
TRUNK_ROOM = 0.8  # the share of that which counts
ROUND_THE_BACK = 4.0  # hands stop at the sides of a trunk whose radius is their arm over this
HUG_ABOVE = 0.1
ARMS_CLOSE_S = 0.45
HUGGING_HANDS = (0.17, 0.07)  # in its own heights: how far the left and the right are below its neck
ON_THE_BACK = (0.2, 0.9)  # the least and the most that they are along the other's spine
STEP_IN_M_S = 0.9

# Holding hands.
BESIDE = (0.42, 0.16)  # in x and in depth, in the shorter one's heights
SLACK = 0.6  # the most that the first is of how far apart the two could be, to leave room for their steps
JOINING_S = 0.45
CHANGING_HANDS_S = 0.4
CHANGES_HANDS_AT = 0.3  # the sine of how far the partner has come round to the other side
LEADS_FROM = 0.55  # one who goes no further than this from its partner leaves it standing
WAITS_FOR = 0.3  # a partner who has less than this still to go the other way
PARTS_AT = 1.1
LOSES_TOUCH_AT = (0.6, 0.7)  # the hands join within the first, and part beyond the second
FORESIGHT_S = 0.5  # a new speed takes a step to tell
CATCHES_UP_PER_S = 0.55  # the share of its lag that one makes up, and of its lead that the other gives away
SLOWEST, FASTEST = 0.15, 1.3  # times the pace of the two
HURRIES_BY = 1.25  # the most that the slower one goes, over its usual pace
