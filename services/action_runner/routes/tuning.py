"""What an actor can climb, vault and get under. Lengths are in its heights."""

from math import radians

# Ledges.
LOWEST_CLIMB, HIGHEST_CLIMB = 0.38, 1.3
CLIMBS_FROM = (0.14, 0.3, 0.42)  # from the wall: the least, the usual and the most
MANTLE_ROOM = 0.6  # above the ledge, on its open side

# Walls to vault.
VAULT_HEIGHTS = (0.38, 0.7)  # above the ground on either side
WIDEST_VAULT = 0.62
VAULT_LANDING = (0.3, 0.44)  # beyond it: the least, and the usual
LEVEL_TOP = 0.04

# Low ceilings.
DUCKS_DOWN_TO = 0.8
ON_KNEES_DOWN_TO = 0.58  # and under that on its belly
SLIDES_DOWN_TO = 0.42
LOWEST_CRAWL = 0.3
LONGEST_SLIDE = 0.9
CRAWLS_FROM = (0.7, 1.0)  # before the ceiling: the least, and the usual
CRAWLS_BEYOND = 0.26
STEEPEST_CRAWL = radians(25)
SAMPLE_SPACING = 0.1

# Ladders.
WIDEST_RUNGS = 0.3
SHORTEST_LADDER = 0.6
HIGHEST_FIRST_RUNG = 0.2  # from the ground to its foot
LADDER_GAP = 0.3  # from its side to a ledge
ABOVE_LADDER = 0.2  # how far a ledge may be above its top
HALF_CLIMBER = 0.1
BESIDE_LADDER = 0.14  # from its middle to where one stands to get on
PREFERS_LADDER = 3.0  # a walker takes one that is so near, in place of a climb or a drop

# What each costs beyond a leap, as a distance to walk instead.
CLIMB_TOLL = 1.0
CRAWL_TOLL = 0.5  # for each 1 of its length
LADDER_TOLL = 0.3  # likewise
