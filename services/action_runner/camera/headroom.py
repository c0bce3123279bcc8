"""How much of the picture is left for the stage, under the lists, charts and titles at the top of the screen."""

from typing import NamedTuple

import numpy as np

from stickstage.formats.scene.props import screen
from stickstage.kinematics.geometry import safe_area
from stickstage.protocol.codec import Floats, Ints
from stickstage.protocol.records.acting import PROP_POSES, PropPoses
from stickstage.protocol.tables import ONLY, PROPS, SETTINGS
from stickstage.protocol.world import World

LEAST_STAGE = 0.2  # of the picture's height, above its ground line


class _Stack(NamedTuple):
    """The rows of the props that are stacked at the top, and each one's share of the picture's height."""

    rows: Ints
    heights: Floats


def ceiling_of(world: World, ground_line: float) -> float:
    """The share of the picture's height below which what is filmed must stay. A plain title alone leaves all of it."""
    rows, heights = world.derived(_read_stack, PROPS, SETTINGS)
    if not len(rows) or ONLY not in world.records(PROP_POSES):
        return 1.0
    poses, frame = PropPoses(world.record(PROP_POSES)), world.record(SETTINGS).size
    taken = float(heights @ ((poses.presence[rows] > 0) & (poses.off_place[rows] == 0)))
    return max(float(safe_area.of(frame)[1, 1]) / frame[1] - taken, ground_line + LEAST_STAGE) if taken else 1.0


def _read_stack(world: World) -> _Stack:
    props, frame = world.records(PROPS).values(), world.record(SETTINGS).size
    stacked = {row: prop for row, prop in enumerate(props) if prop.screen == "top" and prop.leader is None}
    if not any(prop.graphic or prop.members for prop in stacked.values()):
        return _Stack(np.empty(0, np.intp), np.empty(0))
    halves = np.array([prop.size for prop in stacked.values()]) / 2 * min(frame)
    heights = (2 * halves[:, 1] * screen.fits(halves, frame) + screen.GAP * min(frame)) / frame[1]
    return _Stack(np.array(list(stacked), np.intp), heights)
