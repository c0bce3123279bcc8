"""Who rides a creature, and where creatures' mouths are."""

from stickstage.protocol.codec import Floats
from stickstage.protocol.records.solids import Vector
from stickstage.protocol.tables import Table

SEAT = 0.55  # of the way along a creature's spine, from its hip

ASTRIDE: Table[str] = Table("astride", str)  # the action runner's: by rider, the creature that is between its legs
MOUTHS: Table[Vector] = Table("mouths", Vector)  # the rig's: on the stage, by each creature that is aiming its own


def seat_on(spine: Floats) -> Floats:
    """The point over which a rider sits, given the places of a spine's joints from the hip."""
    place = SEAT * (len(spine) - 1)
    before, after = spine[int(place)], spine[min(int(place) + 1, len(spine) - 1)]
    seat: Floats = before + (after - before) * (place % 1)
    return seat
