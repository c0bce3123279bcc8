"""A creature's file as it is written. docs/creature-figures.md explains each key.

Lengths are in any one unit. A point [x, y] is as drawn from the side, facing right, with y down.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from stickstage.protocol.records.gaits import MOST_GAITS, Gait
from stickstage.protocol.records.skeletons import Degrees, Role
from stickstage.protocol.scene.values import Height

FARTHEST = 1e7
BUILT_IN_HEIGHT_PX = 1000.0  # at which a built-in skeleton is drawn over

Length = Annotated[float, Meta(ge=-FARTHEST, le=FARTHEST)]
Width = Annotated[float, Meta(ge=0, le=FARTHEST)]
Point = tuple[Length, Length]
Place = Annotated[list[Length], Meta(min_length=2, max_length=3, description="[x, y] or [x, y, z]")]
Shade = Annotated[float, Meta(ge=-1, le=1)]
PaintedFrom = Literal["side", "left", "right", "front", "back", "above", "below"]


class JointEntry(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A joint, and how the bone that runs to it from its `parent` is drawn."""

    parent: str | None = None
    at: Place
    aside: Length | None = None
    width: Width | Annotated[list[Width], Meta(min_length=1, max_length=2)] | None = None
    circle: bool = False
    color: str | None = None
    mass: Annotated[float, Meta(ge=0)] = 0.0
    bend: tuple[Degrees, Degrees] = (0.0, 0.0)
    sway: Degrees = 0.0


class ChainEntry(Struct, frozen=True, kw_only=True, omit_defaults=True):
    role: Role
    joints: list[str]
    sole: list[str] = []
    mirror: bool = False


class SkeletonEntry(Struct, frozen=True, kw_only=True, omit_defaults=True):
    name: str | None = None
    joints: dict[str, JointEntry]
    chains: dict[str, ChainEntry] = {}
    gaits: Annotated[list[str | Gait], Meta(max_length=MOST_GAITS)] = []


class ShapeEntry(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """`width` and `aside` have one value for the whole shape, or one for each point."""

    color: str | None = None
    shade: Shade = 0.0
    paint: PaintedFrom | None = None
    solid: bool = False
    flat: bool = False
    mirror: bool = False
    closed: bool = False
    smooth: bool = False
    width: Width | list[Width] | None = None
    aside: Length | list[Length] | None = None
    points: Annotated[list[Point], Meta(min_length=1)]
    holes: list[list[Point]] = []


class PartEntry(Struct, frozen=True, omit_defaults=True):
    shapes: list[ShapeEntry] = []


class FaceEntry(Struct, frozen=True, kw_only=True, omit_defaults=True):
    eye: Point | None = None
    mouth: Point | None = None
    size: Width | None = None
    color: str | None = None


class CreatureFile(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A `skeleton` that is text names a built-in one."""

    name: str | None = None
    height: Height | None = None
    color: str | None = None
    width: Width | None = None
    face: FaceEntry | None = None
    skeleton: SkeletonEntry | str
    parts: dict[str, PartEntry] = {}
