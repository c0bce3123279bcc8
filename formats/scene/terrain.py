"""A scene's terrain: ground lines, blocks and stairs, as solids."""

from itertools import pairwise

from stickstage.protocol.errors import ErrorList, InputError, KeyPath
from stickstage.protocol.limits import COORDINATE_M
from stickstage.protocol.scene.terrain import STEPS_IN_A_FLIGHT, BlockEntry, Solid, StairsEntry, TerrainEntry
from stickstage.protocol.scene.values import COORDINATE_LIMIT, Point

GROUND_DEPTH_M = 50.0  # below the lowest point of all terrain
ENDLESS_GROUND = Solid([(-COORDINATE_M, 0.0), (COORDINATE_M, 0.0)], -GROUND_DEPTH_M)
STEP_RISE_M = 0.18
STEPS_IN_A_SCENE = 100_000  # a flight is a few bytes of the file, so the file's size does not bound them


def make_terrain(entries: list[TerrainEntry]) -> list[Solid]:
    """The solids in the order written, or endless flat ground if there are none."""
    pieces: list[Solid | list[Point]] = []  # a ground is only a line until the lowest point is known
    errors, steps = ErrorList(), 0
    for index, entry in enumerate(entries):
        path = ("terrain", index)
        with errors.catching():
            if entry.ground is not None:
                pieces.append(_ground_line(entry.ground, (*path, "ground")))
            if entry.block is not None:
                pieces.append(_block(entry.block, (*path, "block")))
            if entry.stairs is not None:
                pieces.append(flight := _stairs(entry.stairs, (*path, "stairs")))
                steps += len(flight.top) // 2
        if steps > STEPS_IN_A_SCENE:
            raise InputError(f"the stairs have more than the limit of {STEPS_IN_A_SCENE:,} steps in all", path)
    errors.raise_any()
    if not pieces:
        return [ENDLESS_GROUND]
    lowest = min(piece.bottom if isinstance(piece, Solid) else min(y for _, y in piece) for piece in pieces)
    return [piece if isinstance(piece, Solid) else Solid(piece, lowest - GROUND_DEPTH_M) for piece in pieces]


def _ground_line(points: list[Point], path: KeyPath) -> list[Point]:
    """The points from left to right, without repeats."""
    heading = next((end[0] - start[0] for start, end in pairwise(points) if end[0] != start[0]), 0.0)
    if not heading:
        raise InputError("a ground needs at least two points with different x, as in [[-8, 0], [8, 0]]", path)
    line = points[:1]
    climb = 0.0  # of the last segment, if that was vertical
    for index, (x, y) in enumerate(points):
        run, rise = x - line[-1][0], y - line[-1][1]
        if (run and (run > 0) != (heading > 0)) or (not run and rise * climb < 0):
            cause = f"the ground doubles back at [{x:g}, {y:g}]; it must run one way, so use a block for an overhang"
            raise InputError(cause, (*path, index))
        if run or rise:
            line.append((x, y))
            climb = 0.0 if run else rise
    return line if heading > 0 else line[::-1]


def _block(block: BlockEntry, path: KeyPath) -> Solid:
    (left, bottom), (width, height) = block.at, block.size
    right, top = left + width, bottom + height
    if max(right, top) > COORDINATE_M:
        raise InputError(f"the block reaches too far ({COORDINATE_LIMIT})", (*path, "size"))
    if right == left or top == bottom:
        raise InputError("the block is too thin to have two sides", (*path, "size"))
    return Solid([(left, top), (right, top)], bottom)


def _stairs(stairs: StairsEntry, path: KeyPath) -> Solid:
    """The first riser stands at the lower end, and the last tread stops at the upper."""
    (low_x, low_y), (high_x, high_y) = sorted((stairs.start, stairs.to), key=lambda end: end[1])
    if low_x == high_x or low_y == high_y:
        raise InputError('"from" and "to" must differ in both x and y; use a block for a wall or a floor', path)
    steps = stairs.steps or min(max(round((high_y - low_y) / STEP_RISE_M), 1), STEPS_IN_A_FLIGHT)
    edges, levels = _divide(low_x, high_x, steps), _divide(low_y, high_y, steps)
    top = [(x, y) for tread, y in zip(pairwise(edges), levels[1:], strict=True) for x in tread]
    return Solid(top if low_x < high_x else top[::-1], low_y)


def _divide(start: float, end: float, parts: int) -> list[float]:
    """Ends exactly on `end`, so that stairs meet the next piece without a crack."""
    return [*(start + (end - start) * part / parts for part in range(parts)), end]
