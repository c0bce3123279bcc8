"""Questions about the ground, each answered for a whole array of places at once."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from stickstage.kinematics.geometry.blocks import Blocks
from stickstage.protocol.codec import Floats, Mask
from stickstage.protocol.limits import COORDINATE_M
from stickstage.protocol.records.platforms import PLATFORMS, with_platforms
from stickstage.protocol.scene.terrain import Solid
from stickstage.protocol.tables import TERRAIN
from stickstage.protocol.world import World

TOUCH_M = 1e-9
FAR_M = 1e9
NEAR_IN_DEPTH_M = 0.5  # two things whose depths differ by this much or more pass each other by
_VIEWS_KEPT = 64
_WALLS_TRIED = 12  # the nearest upright faces, of which most may be the risers of stairs


class Terrain:
    """The solids, cut into upright slabs at every corner, so that a query looks only at those over its own x.

    Each corner's x is a slab of its own, which holds the higher side of a step. A mirrored terrain therefore gives
    mirrored answers even there. Solid props are kept apart, as `Blocks`.

    A solid prop is in the way only of what is near it in depth. The queries count them all, so ask `at_depth` first.
    """

    def __init__(self, solids: list[Solid]) -> None:
        self.solids = solids
        tops = [np.array(solid.top, dtype=float) for solid in solids]
        self.corners_x = np.unique(np.concatenate([top[:, 0] for top in tops]))
        self.lowest = min(float(top[:, 1].min()) for top in tops)
        land = [solid for solid in solids if not solid.is_prop]
        land_x = np.unique([x for solid in land for x, _ in solid.top])
        self.cuts = np.column_stack([land_x, np.nextafter(land_x, np.inf)]).ravel()
        self.layers = _slice(land, land_x)
        self.prop_boxes = boxes_of([solid for solid in solids if solid.is_prop])
        self.blocks = Blocks(self.prop_boxes) if len(self.prop_boxes) else None
        is_flat = (
            len(solids) == 1 and not np.ptp(tops[0][:, 1]) and np.abs(self.corners_x[[0, -1]]).min() >= COORDINATE_M
        )
        self.level = self.lowest if is_flat else None  # of ground that is flat and endless, as most scenes' is
        outlines = [np.array(solid.polygon(), dtype=float) for solid in solids]
        edges = np.concatenate([np.stack([ring, np.roll(ring, -1, axis=0)], axis=1) for ring in outlines])
        depths = np.repeat([own.depth if own.is_prop else np.nan for own in solids], list(map(len, outlines)))
        is_upright = edges[:, 0, 0] == edges[:, 1, 0]
        upright = edges[is_upright]
        faces = np.column_stack([upright[:, 0, 0], upright[..., 1].min(axis=1), upright[..., 1].max(axis=1)])
        faces = np.column_stack([faces, depths[is_upright]])
        beyond = np.array([[-FAR_M, -FAR_M, FAR_M, np.nan], [FAR_M, -FAR_M, FAR_M, np.nan]])
        self.faces = np.vstack([beyond[:1], faces[faces[:, 0].argsort(kind="stable")], beyond[1:]])
        self._prop_depths = np.unique(self.prop_boxes[:, 4])
        self._with_props = lru_cache(_VIEWS_KEPT)(self._new_view)

    def at_depth(self, *depths: float) -> "Terrain":
        """The land, and the solid props that are near each of those depths. The same props give the same Terrain."""
        if self.blocks is None:
            return self
        near = is_near(self._prop_depths[:, None], np.array(depths)).all(axis=1)
        return self._with_props(tuple(self._prop_depths[near].tolist()))

    def by_depth(self, depths: Floats) -> Iterator[tuple["Terrain", Mask]]:
        """Each Terrain that one of these depths has, and which of them have it."""
        if self.blocks is None:
            yield self, np.ones(len(depths), bool)
            return
        near = is_near(self._prop_depths, depths[:, None])
        _, firsts, groups = np.unique(near, axis=0, return_index=True, return_inverse=True)
        for group, first in enumerate(firsts):
            yield self.at_depth(depths[first]), groups == group

    def _new_view(self, depths: tuple[float, ...]) -> "Terrain":
        if len(depths) == len(self._prop_depths):
            return self
        return Terrain([solid for solid in self.solids if not solid.is_prop or solid.depth in depths])

    def spans(self, x: Floats) -> tuple[Floats, Floats]:
        """The bottoms and tops of the solids at x, along a new last axis. Unused places hold inf and -inf."""
        bottoms, tops = self._land_spans(x)
        if self.blocks is None:
            return bottoms, tops
        block_bottoms, block_tops = self.blocks.spans(x)
        return np.concatenate([bottoms, block_bottoms], axis=-1), np.concatenate([tops, block_tops], axis=-1)

    def floor(self, x: Floats, y: Floats | float) -> Floats:
        """The height of the highest top surface at or below (x, y), or -inf if there is none."""
        _, tops = self.spans(x)
        highest: Floats = np.where(tops <= np.asarray(y)[..., None] + TOUCH_M, tops, -np.inf).max(axis=-1)
        return highest

    def surface(self, x: Floats, ceiling: Floats | float) -> Floats:
        """The highest top of the solids that start below `ceiling`. A wall counts, and an overhang does not."""
        bottoms, tops = self.spans(x)
        highest: Floats = np.where(bottoms < np.asarray(ceiling)[..., None], tops, -np.inf).max(axis=-1)
        return highest

    def wall(self, x: Floats, y: Floats, way: int) -> Floats:
        """The top corner of the first upright face that a level ray from (x, y) meets, going `way` (±1).

        If there is none nearby, its x is FAR_M that way.
        """
        first = self.faces[:, 0].searchsorted(x) - (way < 0)
        faces = self.faces.take(first[:, None] + way * np.arange(_WALLS_TRIED), axis=0, mode="clip")
        faces[:, -1] = self.faces[0 if way < 0 else -1]
        met = (faces[..., 1] <= y[:, None]) & (y[:, None] < faces[..., 2])
        corners: Floats = faces[np.arange(len(x)), met.argmax(axis=1)][:, ::2]
        return corners

    def contains(self, points: Floats) -> Mask:
        bottoms, tops = self._land_spans(points[..., 0])
        y = points[..., 1:]
        inside = np.asarray(((bottoms < y) & (y < tops)).any(axis=-1))
        return inside if self.blocks is None else inside | self.blocks.contains(points)

    def _land_spans(self, x: Floats) -> tuple[Floats, Floats]:
        layers = self.layers.take(self.cuts.searchsorted(x, side="right"), axis=0)
        return layers[..., 3], layers[..., 1] + layers[..., 2] * (x[..., None] - layers[..., 0])


def is_near(depth: Floats | float, other: Floats | float) -> Mask:
    """Whether things at those depths can touch."""
    near: Mask = np.abs(np.subtract(depth, other)) < NEAR_IN_DEPTH_M
    return near


def boxes_of(blocks: list[Solid]) -> Floats:
    """The left, bottom, right, top and depth of each of these solids, which have level tops."""
    boxes = [(block.top[0][0], block.bottom, *block.top[-1], block.depth) for block in blocks]
    return np.array(boxes, dtype=float).reshape(-1, 5)


def _slice(solids: list[Solid], corners_x: Floats) -> Floats:
    """For each slab, a row for each solid in it: a point of its top, the top's slope, and its bottom."""
    depth = np.zeros(2 * len(corners_x) + 1, dtype=np.intp)
    placed = []
    for solid in solids:
        top = np.array(solid.top, dtype=float)
        first, last = np.searchsorted(corners_x, top[[0, -1], 0])
        slabs = np.arange(2 * first + 1, 2 * last + 2)
        placed.append((slabs, depth[slabs], _slab_rows(top, solid.bottom, corners_x[first : last + 1])))
        depth[slabs] += 1
    layers = np.tile([0.0, -np.inf, 0.0, np.inf], (len(depth), depth.max(), 1))
    for slabs, layer, rows in placed:
        layers[slabs, layer] = rows
    return layers


def _slab_rows(top: Floats, bottom: float, corners_x: Floats) -> Floats:
    """One solid's rows, for each corner and each space between two corners in turn."""
    segment = np.searchsorted(top[:, 0], corners_x[:-1], side="right") - 1
    start, run = top[segment], top[segment + 1] - top[segment]
    rows = np.zeros((2 * len(corners_x) - 1, 4))
    rows[1::2, :2], rows[1::2, 2] = start, run[:, 1] / run[:, 0]
    heights = np.interp(corners_x, top[:, 0], top[:, 1])
    np.maximum.at(heights, np.searchsorted(corners_x, top[:, 0]), top[:, 1])
    rows[::2, 0], rows[::2, 1] = corners_x, heights
    rows[:, 3] = bottom
    return rows


def terrain_of(world: World) -> Terrain:
    return world.derived(_build, TERRAIN, PLATFORMS)


def _build(world: World) -> Terrain:
    return Terrain(with_platforms(world.record(TERRAIN), list(world.records(PLATFORMS).values())))
