"""Makes what the camera knows of a creature, and of its rider, suit a body that is long and may be very small."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from stickstage.kinematics.skeleton import Joint
from stickstage.protocol import columns as c
from stickstage.protocol.codec import Floats, Ints
from stickstage.protocol.records.creatures import TABLES
from stickstage.protocol.scene.actors import DEFAULT_HEIGHT_M
from stickstage.protocol.world import World
from stickstage.services.action_runner.camera.framing import FilmedActors
from stickstage.services.action_runner.state.blackboard import Blackboard
from stickstage.services.action_runner.state.creatures import creature_of, creatures_layouts
from stickstage.services.action_runner.state.ongoing.mounts import MOUNTS

SHOWN_ANYWAY = 0.25  # of its height to either side, as of a person


class _Bodies(NamedTuple):
    """For each creature. The last two are in metres."""

    rows: Ints
    middle: Floats  # ahead of its root
    half_length: Floats


def with_creatures(board: Blackboard, actors: FilmedActors) -> FilmedActors:
    """Each is filmed by its middle, from nose to rump.

    A small one counts as taller than it is, since it is quick for its size and the picture would race to keep up.
    """
    if not creatures_layouts(board.world):
        return actors
    (rows, middle, half_length), height = board.world.derived(_bodies, *TABLES), actors.height.copy()
    height[rows] = np.maximum(height[rows], np.sqrt(height[rows] * DEFAULT_HEIGHT_M))
    along = np.sin(board[c.YAW][rows]) * (board[c.STATE][rows] == c.State.ANIMATED)
    actors.feet[rows, 0] += along * middle
    actors.sprawl[rows] += np.maximum(half_length / height[rows] - SHOWN_ANYWAY, 0)
    for name, mount in board.world.records(MOUNTS).items():
        if (row := board.world.rows.get(name)) is not None and (under := board.world.rows.get(mount.on)) is not None:
            actors.velocity[row] = actors.velocity[under] * mount.boarded
            above_hip = board[c.JOINTS][row, Joint.HIP, 1] - actors.feet[row, 1] + height[row] / 2
            height[row] = max(height[row], above_hip)
            actors.subjects[[row, under]] = actors.subjects[[row, under]].any()
    return replace(actors, height=height)


def _bodies(world: World) -> _Bodies:
    found = {world.rows[name]: own for name in creatures_layouts(world) if (own := creature_of(world, name))}
    nose, rump = np.array([(own.nose, own.rump) for own in found.values()]).T
    return _Bodies(np.array(list(found), np.intp), (nose - rump) / 2, (nose + rump) / 2)
