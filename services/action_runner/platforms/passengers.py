"""Finds who is carried by a platform in this tick, and moves their orders along with them."""

from functools import lru_cache
from typing import Any

import numpy as np
from msgspec import structs

from stickstage.kinematics.steering.inputs import LEEWAY, Leeway
from stickstage.kinematics.terrain import Terrain, is_near, terrain_of
from stickstage.protocol import columns as c
from stickstage.protocol.codec import Floats, Mask, decode, encode
from stickstage.protocol.records.acting import PLAYING, SET_OUT, Playing, carried_layers
from stickstage.protocol.records.platforms import CARRIED, ON_TOP_M, PLATFORMS, Platform
from stickstage.protocol.records.stunts import STUNTS, Stunt
from stickstage.protocol.scene.terrain import Solid
from stickstage.services.action_runner.platforms import tuning
from stickstage.services.action_runner.state.blackboard import Blackboard
from stickstage.services.action_runner.state.ongoing import stunts


def carry(board: Blackboard, platforms: list[Platform]) -> None:
    """Writes CARRIED. The `platforms` have taken this tick's step, and the world's terrain has not."""
    steps = np.zeros((len(board.world), *CARRIED.shape))
    for platform in platforms:
        if any(platform.step):
            aboard = is_aboard(board, platform)
            steps[aboard] = _steps_on(board, platform, aboard)
            _move_goals(board, platform)
    if steps.any() or board[CARRIED].any():
        board.edit(CARRIED)[:] = steps
    if (carried := np.asarray(steps.any(axis=1))).any():
        for end in ("left", "right"):
            Leeway.field_in(board.edit(LEEWAY), end)[:] += steps[:, 0]
        for row, stunt in stunts_by_row(board).items():
            if carried[row]:
                board.put(STUNTS, board.world.names[row], _moved(stunt, steps[row]))
        if steps[:, 2].any():
            board.edit(c.GOAL_DEPTH)[:] -= steps[:, 2]
            board.edit(SET_OUT)[:, 0] -= steps[:, 2]
        if Playing(board[PLAYING][carried].reshape(-1, Playing.width)).clip.any():
            board.edit(PLAYING)[:] = carried_layers(board[PLAYING], steps)


def is_aboard(board: Blackboard, platform: Platform) -> Mask:
    """Who goes with its `step`: those on its top, those whom it rises under, and those who will land on it."""
    world, (left, _, right, top) = board.world, platform.box
    roots, leaps, is_fallen = world[c.ROOT].copy(), world[c.LEAPING], world[c.STATE] == c.State.RAGDOLL
    is_flying = (world[c.MOTION] == c.Motion.AIRBORNE) & (world[c.STATE] == c.State.ANIMATED)
    if (is_dropping := is_flying & (leaps[:, 2] == 0)).any():
        roots[is_dropping, 1] = terrain_of(world).at_depth(platform.block.depth).floor(*roots[is_dropping].T)
    roots[is_flying & ~is_dropping] = leaps[is_flying & ~is_dropping, :2]
    for row, stunt in stunts_by_row(board).items():
        roots[row] = (stunt.way_out or stunt).end
    x, y = roots.T
    is_lifted = (left <= x) & (x <= right) & (top - platform.step[1] - ON_TOP_M < y) & (y < top)
    is_far_above = is_fallen & (world[c.JOINTS][..., 1].min(axis=1) - top > tuning.FALLEN_ABOARD * world[c.HEIGHT])
    is_on_it: Mask = (platform.had_on_top(roots) | is_lifted) & ~is_far_above
    return is_on_it & is_near(world[c.DEPTH], platform.block.depth)


def stunts_by_row(board: Blackboard) -> dict[int, Stunt]:
    """Those that are under way."""
    found = ((name, stunts.stunt_of(board, name)) for name in board.records(STUNTS))
    return {board.world.rows[name]: stunt for name, stunt in found if stunt}


def _moved(stunt: Stunt, step: Floats) -> Stunt:
    def moved(point: tuple[float, ...]) -> Any:
        return tuple((point + step[: len(point)]).tolist())

    stride = stunt.stride
    return structs.replace(
        stunt,
        origin=moved(stunt.origin),
        end=moved(stunt.end),
        depth=stunt.depth - float(step[2]),
        roots=list(map(moved, stunt.roots)),
        stride=stride and structs.replace(stride, hip=moved(stride.hip), rear_ankle=moved(stride.rear_ankle)),
        way_out=stunt.way_out and _moved(stunt.way_out, step),
    )


def _steps_on(board: Blackboard, platform: Platform, aboard: Mask) -> Floats:
    """Its own step. But it lifts people only from where it meets them, and leaves them on a floor that it passes."""
    world, top = board.world, platform.box[3]
    steps, roots = np.tile(platform.step, (aboard.sum(), 1)), world[c.ROOT][aboard]
    if platform.step[1] and len(roots):
        is_level = np.abs(roots[:, 1] - top) < abs(platform.step[1]) + ON_TOP_M
        is_level &= world[c.MOTION][aboard] != c.Motion.AIRBORNE
        floors = still_terrain(board, platform).floor(roots[:, 0] + platform.step[0], roots[:, 1] + ON_TOP_M)
        steps[is_level, 1] = (np.maximum(floors, top) - roots[:, 1])[is_level]
    return steps


def still_terrain(board: Blackboard, platform: Platform) -> Terrain:
    """What is at the platform's depth, and is not moving."""
    moving = [own.block for own in board.world.records(PLATFORMS).values() if own.is_moving]
    moving += [own.block for own in board.records(PLATFORMS).values() if own.is_moving]
    solids = terrain_of(board.world).at_depth(platform.block.depth).solids
    return _terrain(encode([solid for solid in solids if not (solid.is_prop and solid in moving)]))


@lru_cache(maxsize=4)
def _terrain(solids: bytes) -> Terrain:
    """It takes them as msgpack, which the cache can hash."""
    return Terrain(decode(solids, list[Solid]))


def _move_goals(board: Blackboard, platform: Platform) -> None:
    """A place on it that somebody is to walk or leap to goes with it, wherever that one is."""
    is_level = is_near(board[c.DEPTH], platform.block.depth)
    for column in (c.GOAL, c.GOAL_LEAP):
        if (rows := platform.had_on_top(board[column]) & is_level & (board[c.GOAL_SPEED] > 0)).any():
            board.edit(column)[rows, :2] += platform.step[:2]
    if (leaps := board.changes.inputs.get(c.LEAP.name)) is not None:
        leaps[platform.had_on_top(leaps) & is_level & (leaps[:, 2] > 0), :2] += platform.step[:2]
