"""Who is in the way of a platform's next step. It shoves aside those whom it can, and waits for the rest."""

import math
from typing import NamedTuple

import numpy as np

from stickstage.kinematics import balance
from stickstage.kinematics.skeleton import Joint
from stickstage.kinematics.terrain import is_near, terrain_of
from stickstage.protocol import columns as c
from stickstage.protocol.codec import Floats, Mask
from stickstage.protocol.records.doors import rows_off_stage
from stickstage.protocol.records.platforms import ON_TOP_M, Platform
from stickstage.services.action_runner.platforms import passengers, tuning
from stickstage.services.action_runner.state.blackboard import Blackboard

_TRUNK = [Joint.HIP, Joint.NECK, Joint.HEAD]
_BONES = np.array([
    (Joint.HIP, Joint.NECK),
    (Joint.NECK, Joint.HEAD),
    (Joint.HIP, Joint.LEFT_KNEE),
    (Joint.HIP, Joint.RIGHT_KNEE),
    (Joint.LEFT_KNEE, Joint.LEFT_ANKLE),
    (Joint.RIGHT_KNEE, Joint.RIGHT_ANKLE),
])  # fmt: skip
_ALONG_A_BONE = np.linspace(0, 1, 5)[:, None]


class Encounter(NamedTuple):
    """For each actor, what a step would do."""

    blocks: Mask  # it would be crushed, or is too close to be pushed so gently
    struck: Mask
    nudged: Mask  # a slow side has come up to where it stands


def encounter(board: Blackboard, platform: Platform) -> Encounter:
    """`platform` is as it would be after the step."""
    world, (left, bottom, right, top), (across, up, nearer) = board.world, platform.box, platform.step
    aboard, height = passengers.is_aboard(board, platform), world[c.HEIGHT]
    is_level = is_near(world[c.DEPTH], platform.block.depth) & ~aboard
    is_level[rows_off_stage(world)] = False
    x, y = np.moveaxis(_body_points(world[c.JOINTS]), -1, 0)
    flesh, is_fallen = tuning.FLESH * height[:, None], world[c.STATE] == c.State.RAGDOLL
    is_over = (left - flesh / 2 < x) & (x < right + flesh / 2)
    is_beside = (bottom - flesh < y) & (y < top) & (world[c.ROOT][:, 1:] < top - ON_TOP_M)

    is_under = is_over & (bottom - flesh < y) & (y < bottom - up) & (up < 0)
    is_entered = (is_over & is_beside).any(axis=1) & ~is_near(world[c.DEPTH], platform.block.depth + nearer)
    blocks = (is_level & (is_under.any(axis=1) | is_entered)) | _is_scraped(board, platform, aboard)
    if not across:
        return Encounter(blocks, *np.zeros((2, len(world)), bool))

    way, face = math.copysign(1, across), right if across > 0 else left
    is_ahead = is_level & (way * (world[c.JOINTS][:, Joint.HIP, 0] - (left + right) / 2) > 0)
    gap = np.where(is_beside, way * (x - face), np.inf).min(axis=1)
    touches = is_ahead & (gap < 2 * flesh[:, 0])
    is_fast = abs(across) * c.TICK_RATE > tuning.BOWLS_OVER_M_S
    if touches.any():
        low = np.maximum(world[c.ROOT][:, 1] + tuning.KNEE_HIGH * height, bottom)
        walls = terrain_of(world).at_depth(platform.block.depth).wall(np.full(len(low), face), low, int(way))
        blocks |= touches & ((way * (walls[:, 0] - face) < tuning.CRUSH_ROOM * height) | ~(is_fallen | is_fast))
    stands = (world[c.STATE] == c.State.ANIMATED) & (world[c.SETTLED] > 0) & (not is_fast)
    return Encounter(blocks, touches & ~blocks & ~is_fallen, is_ahead & stands & (gap < tuning.NUDGES_AT * height))


def shove(board: Blackboard, name: str, action: str, platform: Platform, met: Encounter) -> None:
    """Knocks down those whom the platform of that name has struck, and has those whom it has nudged step away."""
    world, m_s = board.world, platform.step[0] * c.TICK_RATE
    for rows, push, upset in (
        (met.struck, tuning.SHOVE_SHARE * m_s, balance.Upset.FALL),
        (met.nudged, math.copysign(tuning.NUDGE_M_S, m_s), balance.Upset.STAGGER),
    ):
        for row in np.flatnonzero(rows).tolist():
            board.emit("collided", actor=world.names[row], other=name, speed=round(abs(m_s), 3), action=action)
            balance.deal(board.changes, world, row, np.array([push, 0.0]), upset)


def on_threshold(board: Blackboard, platform: Platform) -> Mask:
    """Who is in the middle of stepping or climbing on or off a platform that is at rest, or hangs from it."""
    world, (left, _, right, top) = board.world, platform.box
    (x, y), goal_x, height = world[c.ROOT].T, world[c.GOAL][:, 0], world[c.HEIGHT]
    is_afoot = (world[c.MOTION] == c.Motion.WALKING) | (world[c.MOTION] == c.Motion.RUNNING)
    crosses = ((left <= x) & (x <= right)) != ((left <= goal_x) & (goal_x <= right))
    reach = tuning.THRESHOLD * height + crosses * tuning.BRAKING_S * world[c.GOAL_SPEED]
    is_close = (np.minimum(np.abs(x - left), np.abs(x - right)) < reach) & (np.abs(y - top) < tuning.THRESHOLD * height)
    is_crossing: Mask = is_afoot & is_close
    for row, stunt in passengers.stunts_by_row(board).items():
        starts_on, ends_on = platform.had_on_top(np.array([stunt.origin, stunt.end])).tolist()
        wrists = world[c.JOINTS][row, [Joint.LEFT_WRIST, Joint.RIGHT_WRIST]]
        off_it = np.abs(wrists - wrists.clip((left, top), (right, top))).max(axis=1).min()
        is_crossing[row] = starts_on != ends_on or (not ends_on and off_it < 2 * tuning.FLESH * height[row])
    return is_crossing & is_near(world[c.DEPTH], platform.block.depth)


def _body_points(joints: Floats) -> Floats:
    """(actor, point, xy), along each one's trunk and legs. Arms give way by themselves."""
    starts, ends = (joints[:, _BONES[:, end], None] for end in range(2))
    points: Floats = starts + (ends - starts) * _ALONG_A_BONE
    return points.reshape(len(joints), len(_BONES) * len(_ALONG_A_BONE), 2)


def _is_scraped(board: Blackboard, platform: Platform, aboard: Mask) -> Mask:
    """Who of those aboard would be taken into a ceiling or a wall."""
    world, scraped, step = board.world, np.zeros(len(aboard), bool), np.array(platform.step[:2])
    leading = np.maximum(np.sign(step), (-1, 0))  # what is under them is left behind, and never run into
    if aboard.any() and leading.any():
        flesh, bodies = tuning.FLESH * world[c.HEIGHT][aboard, None, None], world[c.JOINTS][aboard]
        points = _body_points(bodies) if step[0] else bodies[:, _TRUNK]
        points[..., 1] = np.maximum(points[..., 1], platform.box[3] - step[1] + flesh[..., 0])
        ahead = points + np.maximum(step, (-np.inf, 0)) + 2 * flesh * leading
        scraped[aboard] = passengers.still_terrain(board, platform).contains(ahead).any(axis=1)
    return scraped
