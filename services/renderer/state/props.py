"""The props as arrays, for what does not change as they move."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from stickstage.protocol.codec import Floats, Ints, Mask
from stickstage.protocol.records.acting import PropPoses
from stickstage.protocol.scene import Color, Prop
from stickstage.protocol.tables import ASSETS, PROPS
from stickstage.protocol.world import World

# These two have no drawing. A shader paints them, at any proportions.
PAINTED: dict[str, Color] = {"box": (0.84, 0.64, 0.39, 1.0), "ball": (0.2, 0.56, 0.86, 1.0)}


@dataclass(frozen=True, eq=False)
class Props:
    names: list[str]
    records: list[Prop]
    assets: Mapping[str, bytes]
    half_size: Floats  # m
    ball: Floats  # 1 for what is round
    color: Floats
    painted: Mask
    hugged: Mask
    casts_shadow: Mask
    back_to_front: Ints  # rows: the scenery, then the loose ones
    on_screen: Ints

    def half_extent(self, poses: PropPoses) -> Floats:
        """Half the size of the upright box around each."""
        cos, sin = np.abs(np.cos(poses.angle[:, None])), np.abs(np.sin(poses.angle[:, None]))
        return np.where(self.ball[:, None], self.half_size, self.half_size * cos + self.half_size[:, ::-1] * sin)


def props_of(world: World) -> Props:
    return world.derived(_read_props, PROPS, ASSETS)


def _read_props(world: World) -> Props:
    props = list(world.records(PROPS).values())
    order, on_screen = np.argsort([prop.loose for prop in props], kind="stable"), [bool(prop.screen) for prop in props]
    return Props(
        names=list(world.records(PROPS)),
        records=props,
        assets=dict(world.records(ASSETS)),
        half_size=np.array([prop.size for prop in props]).reshape(-1, 2) / 2,
        ball=np.array([prop.round for prop in props], float),
        color=np.array([prop.color or PAINTED.get(prop.kind, PAINTED["box"]) for prop in props]).reshape(-1, 4),
        painted=np.array([prop.kind in PAINTED for prop in props], bool),
        hugged=np.array([prop.carry == "hugged" for prop in props], bool),
        casts_shadow=np.array([not prop.solid and prop.kind != "text" for prop in props], bool),
        back_to_front=order[~np.array(on_screen, bool)[order]],
        on_screen=np.flatnonzero(on_screen),
    )
