"""The measures of how a figure stands on the ground."""

# Shares of a leg's length.
FRONTAL_BEYOND = 0.88  # the cosine of the yaw from which a body acts to the front or the back, and not to a side
STANDING_REACH = 0.9992  # a knee bent by 4.6°
STAGGER = 0.10  # seen from the side, one foot is this far ahead of the root and the other this far behind
STRADDLE = 0.13  # seen from the front, each is this far out
UNEVENNESS = 0.3  # the most by which a standing foot may be above or below the root
FOOT_MARGIN = 0.07  # a foot keeps this far from an edge, if it can
