"""Solid props that have been told to move, and the step by which each actor is carried on one."""

import numpy as np
from msgspec import Struct

from stickstage.protocol.codec import Floats, Mask
from stickstage.protocol.columns import Column
from stickstage.protocol.records.solids import Vector
from stickstage.protocol.scene.terrain import Solid
from stickstage.protocol.scene.values import Box
from stickstage.protocol.tables import Table

ON_TOP_M = 0.005  # a point this near to a top is on it


class Platform(Struct, frozen=True, kw_only=True):
    """`block` takes the place of `home` in the terrain. In this tick it has moved by `step`: an x, a y and a z.

    `sweep` covers all that it has yet to pass through, and is None once it is at rest. `load` has the props that go
    with it, each with the serial of the order that it was given to do so, and `serial` is that of its own.
    """

    home: Solid
    block: Solid
    step: Vector = (0.0, 0.0, 0.0)
    sweep: Box | None = None
    serial: int = 0
    load: dict[str, int] = {}
    has_grown: bool = False  # or shrunk, in this tick

    @property
    def is_moving(self) -> bool:
        return self.sweep is not None or any(self.step) or self.has_grown

    @property
    def box(self) -> Box:
        (left, top), (right, _) = self.block.top
        return left, self.block.bottom, right, top

    def had_on_top(self, points: Floats) -> Mask:
        """Whether each x and y was on its top before this tick's step."""
        left, _, right, top = self.box
        x, y = points[..., 0] + self.step[0], points[..., 1] + self.step[1]
        on_top: Mask = (left <= x) & (x <= right) & (np.abs(y - top) < ON_TOP_M)
        return on_top


def with_platforms(solids: list[Solid], platforms: list[Platform]) -> list[Solid]:
    """A scene's terrain as it now is."""
    if not platforms:
        return solids
    homes = [platform.home for platform in platforms]
    return [solid for solid in solids if not (solid.is_prop and solid in homes)] + [own.block for own in platforms]


# The action runner's.
PLATFORMS: Table[Platform] = Table("platforms", Platform)  # by prop
CARRIED = Column("carried", (3,))  # the x, y and z by which a platform moves the actor in this tick
