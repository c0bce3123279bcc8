"""A stunt: a climb, a vault, a crawl, a roll or a flip, made of the library's moves and fitted to the terrain.

The action runner plans it whole, and the rig plays it. Locomotion has the actor's root follow, and takes the actor back
at its end. So once it has begun it plays out, whatever becomes of the action that began it.
"""

from msgspec import Struct

from stickstage.protocol.records.solids import Vector
from stickstage.protocol.scene.values import Point
from stickstage.protocol.tables import Table
from stickstage.protocol.world import World

PARKED_AT = 2  # ticks into a stunt. By then the rig has blended from the gait, which may be moved unseen.


class Part(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One move. `marks` are where its marks really are, as (left, up, ahead) in legs from the stunt's origin.

    Any that is not given goes along with the one named "start".
    """

    clip: str
    marks: dict[str, Vector]
    is_mirrored: bool = False
    is_reversed: bool = False
    turn: float = 0.0  # radians to the left
    slope: float = 0.0  # of the ground, ahead
    speed: float = 1.0


class Opening(Struct, frozen=True, kw_only=True):
    """Where the hip and the two feet really are as a stunt begins, in a clip's terms."""

    hip: Vector
    feet: tuple[Vector, Vector]
    foot_velocities: tuple[Vector, Vector]  # in legs a second
    is_moving: bool


class Fit(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """All that the rig needs to play a stunt.

    `paths` has the hip and the two ankles at each tick, as float32 in a clip's terms, in place of their keys.
    """

    parts: list[Part]
    opening: Opening | None = None
    grip_depth: float = 0.0  # in legs: how far into what it holds a hand's flesh sinks, for its bones to be there
    paths: bytes = b""


class Stride(Struct, frozen=True, kw_only=True):
    """The running step in which a stunt ends, a tick before that. All is in the stage's terms."""

    hip: Vector
    velocity: Vector
    rear_ankle: Vector
    rear_velocity: Vector
    rear_pitch: float


class Stunt(Struct, frozen=True, kw_only=True):
    """It lasts for `ticks` from `start`. One that has a `way_out` then stays as it is, until that is begun."""

    fit: Fit
    origin: Point
    heading: float  # the yaw of the fit's axes
    depth: float
    start: int = 0
    ticks: int
    roots: list[Point]  # at each tick
    landings: list[tuple[int, float]] = []  # the ticks at which it comes down on its feet, and its m/s
    end: Point  # the root where it is left standing, or for a stride the ground under the front foot
    yaw: float  # likewise
    lead: int  # the side of that foot
    stride: Stride | None = None
    way_out: "Stunt | None" = None
    hold: str = ""  # what it stays on: "ledge", "bar" or "ladder"

    def is_over(self, tick: int) -> bool:
        return self.way_out is None and tick >= self.start + self.ticks


STUNTS: Table[Stunt] = Table("stunts", Stunt)  # the action runner's, by actor


def rows_in_stride(world: World) -> list[int]:
    """Of those in a stunt that ends at a run. They are filmed as runners, and are gone before anyone must go round."""
    return [world.rows[name] for name, stunt in world.records(STUNTS).items() if stunt.stride and name in world.rows]
