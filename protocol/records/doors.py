"""How far props are open, and who is off the stage or on the way through a door. The action runner writes both."""

from enum import IntEnum

from msgspec import Struct

from stickstage.protocol.tables import Table
from stickstage.protocol.world import World


class Opening(Struct, frozen=True):
    """How far open each of a prop's parts is, from 0 to 1, and who is having a turn at the prop."""

    amounts: tuple[float, ...]
    user: str | None = None


class Whereabouts(IntEnum):
    ON_STAGE = 0
    AT_THE_EDGE = 1  # on its way into the picture or out of it, so that the camera must not follow
    OFF_STAGE = 2


class Presence(Struct, frozen=True):
    """One who is within a `door` is drawn behind its leaf, and once past its frame, only in its doorway."""

    where: Whereabouts = Whereabouts.ON_STAGE
    door: str | None = None


OPENINGS: Table[Opening] = Table("openings", Opening)  # by prop; one that has no record is shut
PRESENCES: Table[Presence] = Table("presences", Presence)  # by actor, for those who have an entrance or an exit


def rows_off_stage(world: World) -> list[int]:
    """Of those who are not drawn, exported, framed, avoided or hit."""
    off = (name for name, presence in world.records(PRESENCES).items() if presence.where is Whereabouts.OFF_STAGE)
    return [world.rows[name] for name in off if name in world.rows]
