"""What makes a blow read. The rig notes these as they happen, and they change nothing but how the stage is drawn."""

from enum import IntEnum

from msgspec import Struct

from stickstage.protocol import columns as c
from stickstage.protocol.codec import Floats
from stickstage.protocol.figure import SWING
from stickstage.protocol.scene.values import Point
from stickstage.protocol.tables import Table

# In ticks.
SPARK_TICKS = 13
DUST_TICKS = 34
SMEAR_TICKS = 6  # how long a limb's path stays behind it
CATCH_UP_TICKS = 6  # from a hit-stop's pose to the true one

STOPPED_COLUMNS = (c.BODY, c.ROTATIONS, c.JOINTS, c.YAW, SWING)


class ImpactKind(IntEnum):
    HIT = 0
    BLOCK = 1
    LANDING = 2


class Impact(Struct, frozen=True, kw_only=True):
    """A spark, or for a landing, dust. `way` is the angle in which a blow was going.

    `height` is that of whoever it happened to, in metres, and `strength` is from 0 to 1.
    """

    kind: ImpactKind
    tick: int
    at: Point
    depth: float
    height: float
    strength: float
    way: float = 0.0

    @property
    def ticks(self) -> int:
        """For how long it is seen."""
        return DUST_TICKS if self.kind is ImpactKind.LANDING else SPARK_TICKS


class HitStop(Struct, frozen=True, kw_only=True, eq=False):
    """From `tick` on, for so many of the film's `ticks`, an actor is drawn as it was when a blow landed.

    `columns` has its row of each of STOPPED_COLUMNS, and `props` the row of PROP_POSES of each that stops with it.
    """

    tick: int
    ticks: int
    columns: dict[str, Floats]
    props: dict[str, Floats]


class Smear(Struct, frozen=True, kw_only=True, eq=False):
    """The way that an actor's forearm or shin, or a `prop` in its hand, has lately come.

    `path` is (tick, the inner end and the tip, xy), and ends at `tick`.
    """

    actor: str
    tick: int
    path: Floats
    prop: str | None = None


# The rig's. Each record goes once it can no longer be seen.
IMPACTS: Table[Impact] = Table("impacts", Impact)
HIT_STOPS: Table[HitStop] = Table("hit_stops", HitStop)  # by actor
SMEARS: Table[Smear] = Table("smears", Smear)

# The mannequin's: the SKIN_POSES that go with HIT_STOPS.
STOPPED_SKINS: Table[Floats] = Table("stopped_skins", Floats)
