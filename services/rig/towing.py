"""Where a prop is while somebody drags it."""

import math

import numpy as np

from stickstage.kinematics.terrain import terrain_of
from stickstage.protocol import columns as c
from stickstage.protocol.codec import Floats
from stickstage.protocol.records.acting import PROP_POSES, PropPoses
from stickstage.protocol.records.holds import TOWS, Tow
from stickstage.protocol.tables import ONLY, PROPS
from stickstage.protocol.world import World

UNDERSIDE = np.linspace(-0.5, 0.5, 5)  # the shares of its width at which it feels for the ground
SETTLES_PER_S = 16.0  # how quickly it takes a new height and angle, so that it bumps over a step and does not jump
HIGHEST_BUMP = 0.3  # of the hauler's height


def tow_props(world: World, poses: PropPoses) -> None:
    """Puts each that is towed behind its hauler, on the ground, in `poses`."""
    tows, last_poses = world.records(TOWS), world.records(PROP_POSES).get(ONLY)
    if not tows or last_poses is None or len(last_poses) != len(poses):
        return
    before, share = PropPoses(last_poses), 1 - math.exp(-SETTLES_PER_S * world.seconds)
    for index, (name, prop) in enumerate(world.records(PROPS).items()):
        if (tow := tows.get(name)) is None or (row := world.rows.get(tow.hauler)) is None:
            continue
        x = world[c.ROOT][row, 0] + tow.offset
        (width, height), angle = prop.size, before.angle[index]
        ground = _ground_under(world, row, x + UNDERSIDE * width)
        angle += share * math.remainder(_angle(world, tow, ground, width) - angle, math.tau)
        y = (ground - UNDERSIDE * width * math.sin(angle)).max() + height / 2 * math.cos(angle)
        poses.middle[index] = x, before.middle[index, 1] + (y - before.middle[index, 1]) * share
        poses.angle[index] = angle
        poses.depth[index] = before.depth[index] + share * (world[c.DEPTH][row] - before.depth[index])


def _ground_under(world: World, row: int, x: Floats) -> Floats:
    """Over a drop, it is taken to go on at the level of the hauler in that row."""
    level, reach = world[c.ROOT][row, 1], np.abs(x - world[c.ROOT][row, 0]) + HIGHEST_BUMP * world[c.HEIGHT][row]
    ground = terrain_of(world).at_depth(world[c.DEPTH][row]).floor(x, level + reach)
    return np.where(ground > level - reach, ground, level)


def _angle(world: World, tow: Tow, ground: Floats, width: float) -> float:
    """That of the ground, and the tip that the hauler gives it. Uphill, the slope counts towards that tip."""
    slope = math.atan2(ground[-1] - ground[0], width)
    way = -math.copysign(1.0, tow.offset)
    tip = max(tow.tip - max(way * slope, 0.0), 0.0)
    return slope + way * tip * tow.raised_at(world.tick)
