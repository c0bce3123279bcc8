"""Questions about the terrain, for one place at a time. Only its solid props differ with depth."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.compiling.records import Many, rows
from stickstage.kinematics.solver.bisection import count_below
from stickstage.kinematics.solver.vectors import ZERO, Vec3
from stickstage.kinematics.terrain import FAR_M, NEAR_IN_DEPTH_M, TOUCH_M, Terrain

WALLS_TRIED = 11  # the nearest upright faces, of which most may be the risers of stairs
BEYOND_A_FACE_M = 1e-6


class Layer(NamedTuple):
    """One solid within a slab: a point of its top, the top's slope, and its bottom."""

    x: float
    y: float
    slope: float
    bottom: float


class Block(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float
    depth: float


class Wall(NamedTuple):
    """An upright face. One of the land has NaN for its depth."""

    x: float
    bottom: float
    top: float
    depth: float


class Surface(NamedTuple):
    """The top of a solid at some x. `y` is -inf where there is none."""

    y: float
    slope: float
    bottom: float


class Ground(NamedTuple):
    """A Terrain's own tables. `slabs[i]` lies just before `slab_ends[i]`, and likewise for the bins of solid props.

    Of those props, only the ones near `depth` count.
    """

    slab_ends: Many[float]
    slabs: Many[Many[Layer]]
    bin_ends: Many[float]
    bins: Many[Many[Block]]
    walls: Many[Wall]
    walls_x: Many[float]  # the first number of each
    lowest: float
    depth: float


@lru_cache(maxsize=1)
def ground_of(terrain: Terrain) -> Ground:
    bin_ends, bins = (terrain.blocks.cuts, terrain.blocks.bins) if terrain.blocks else (np.zeros(0), np.zeros((1, 0)))
    return Ground(
        slab_ends=rows(terrain.cuts, float),
        slabs=rows(terrain.layers, Many[Layer]),
        bin_ends=rows(bin_ends, float),
        bins=rows(bins, Many[Block]),
        walls=rows(terrain.faces, Wall),
        walls_x=rows(terrain.faces, float),
        lowest=terrain.lowest,
        depth=0.0,
    )


@compiled
def at_depth(ground: Ground, depth: float) -> Ground:
    walls, walls_x, lowest = ground.walls, ground.walls_x, ground.lowest
    return Ground(ground.slab_ends, ground.slabs, ground.bin_ends, ground.bins, walls, walls_x, lowest, depth)


@compiled
def floor(ground: Ground, x: float, y: float) -> float:
    """The height of the highest top at or below (x, y), or -inf."""
    return _highest(ground, x, math.inf, y + TOUCH_M).y


@compiled
def surface(ground: Ground, x: float, ceiling: float) -> Surface:
    """The highest top of the solids that start below `ceiling`. A wall counts, and an overhang does not."""
    return _highest(ground, x, ceiling, math.inf)


@compiled
def wall(ground: Ground, x: float, y: float, way: int) -> Wall:
    """The first upright face that a level ray from (x, y) meets, going `way` (±1). If none is near, its x is FAR_M."""
    walls, index, tried = ground.walls, count_below(ground.walls_x, x) - (0 if way > 0 else 1), 0
    while tried < WALLS_TRIED and 0 <= index < len(walls):
        face = walls[index]
        if not _is_elsewhere(ground, face.depth):
            if face.bottom <= y < face.top:
                return face
            tried += 1
        index += way
    return Wall(way * FAR_M, -FAR_M, FAR_M, math.nan)


@compiled
def distance_to_walls(ground: Ground, x: float, y: float) -> float:
    """From (x, y) to the nearest upright face."""
    first, nearest = count_below(ground.walls_x, x), FAR_M
    for index in range(max(first - WALLS_TRIED, 0), min(first + WALLS_TRIED, len(ground.walls))):
        face = ground.walls[index]
        if not _is_elsewhere(ground, face.depth):
            nearest = min(nearest, math.hypot(face.x - x, max(face.bottom - y, y - face.top, 0.0)))
    return nearest


@compiled
def way_out(ground: Ground, point: Vec3, held_from: Vec3) -> Vec3:
    """The shortest move up, down or sideways that takes a point out of the terrain. It is ZERO for one that is out.

    A point goes out downwards only if it is `held_from` below, or a foot would be drawn through a thin ledge.
    """
    solid = surface(ground, point.x, point.y)
    if solid.y <= point.y:
        return ZERO
    shortest, move = solid.y - point.y, Vec3(0.0, solid.y - point.y, 0.0)
    if held_from.y < solid.bottom and point.y - solid.bottom < shortest and _is_free(ground, point.x, solid.bottom):
        shortest, move = point.y - solid.bottom, Vec3(0.0, solid.bottom - point.y, 0.0)
    first = count_below(ground.walls_x, point.x)
    for index in range(max(first - WALLS_TRIED, 0), min(first + WALLS_TRIED, len(ground.walls))):
        for beyond in (-BEYOND_A_FACE_M, BEYOND_A_FACE_M):
            across = ground.walls[index].x + beyond - point.x
            if abs(across) < shortest:  # from a corner, the way out is both sideways and up
                rise = max(surface(ground, point.x + across, point.y).y - point.y, 0.0)
                if math.hypot(across, rise) < shortest:
                    shortest, move = math.hypot(across, rise), Vec3(across, rise, 0.0)
    return move


@compiled
def _is_elsewhere(ground: Ground, depth: float) -> bool:
    return abs(depth - ground.depth) >= NEAR_IN_DEPTH_M


@compiled
def _is_free(ground: Ground, x: float, y: float) -> bool:
    return surface(ground, x, y).y <= y


@compiled
def _highest(ground: Ground, x: float, starts_below: float, no_higher: float) -> Surface:
    highest = Surface(-math.inf, 0.0, -math.inf)
    layers = ground.slabs[count_below(ground.slab_ends, x, or_equal=True)]
    for index in range(len(layers)):
        layer = layers[index]
        top = layer.y + layer.slope * (x - layer.x)
        if layer.bottom < starts_below and highest.y < top <= no_higher:
            highest = Surface(top, layer.slope, layer.bottom)
    blocks = ground.bins[count_below(ground.bin_ends, x, or_equal=True)]
    for index in range(len(blocks)):
        block = blocks[index]
        is_here = block.left <= x <= block.right and not _is_elsewhere(ground, block.depth)
        if is_here and block.bottom < starts_below and highest.y < block.top <= no_higher:
            highest = Surface(block.top, 0.0, block.bottom)
    return highest
