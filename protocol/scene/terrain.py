"""The pieces of terrain as they are written, and the solids that they become."""

from typing import Annotated

from msgspec import Meta, Struct, field

from stickstage.protocol.scene.values import (
    Extent,
    Point,
    Position,
)

STEPS_IN_A_FLIGHT = 10_000


class BlockEntry(Struct, frozen=True):
    """`at` is the lower left corner."""

    at: Position
    size: tuple[Extent, Extent]


class StairsEntry(Struct, frozen=True):
    start: Position = field(name="from")
    to: Position
    steps: Annotated[int, Meta(ge=1, le=STEPS_IN_A_FLIGHT)] | None = None


class TerrainEntry(Struct, frozen=True):
    ground: list[Position] | None = None
    block: BlockEntry | None = None
    stairs: StairsEntry | None = None


class Solid(Struct, frozen=True):
    """A piece of terrain: all that lies between a line, whose x never decreases, and a level bottom."""

    top: list[Point]
    bottom: float
    is_prop: bool = False  # it only stands in for one that is `solid`, and is not drawn
    depth: float = 0.0  # of that prop. The land is the same at every depth.

    def polygon(self) -> list[Point]:
        (left, left_y), (right, right_y) = self.top[0], self.top[-1]
        corners = [(x, self.bottom) for x, y in ((right, right_y), (left, left_y)) if y != self.bottom]
        return [*self.top, *corners]
