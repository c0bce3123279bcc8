"""The room that the camera leaves: under the graphics at the top of the screen, and for any yet to appear."""

from typing import NamedTuple

import numpy as np

from stickstage.formats.scene.props import screen
from stickstage.kinematics.geometry import safe_area
from stickstage.protocol.codec import Floats, Ints
from stickstage.protocol.records.acting import PROP_ORDERS, PROP_POSES, PropPoses
from stickstage.protocol.scene.props import Prop
from stickstage.protocol.tables import ONLY, PROPS, SETTINGS
from stickstage.protocol.world import World
from stickstage.services.action_runner import tuning
from stickstage.services.action_runner.state.blackboard import Blackboard

LEAST_STAGE = 0.28  # of the picture's height, above its ground line
MIDDLE_REACH = 0.1  # of the picture's width, to each side of its middle


class _Stack(NamedTuple):
    """The rows of the props that are stacked at the top, and each one's share of the picture's height."""

    rows: Ints
    heights: Floats


def yet_to_appear(board: Blackboard) -> list[int]:
    """The rows of the graphics and the members of groups that have been hidden since the scene began."""
    names, rows = board.world.derived(_laid_out, PROPS)
    if not len(rows):
        return []
    unseen = rows[PropPoses(board.world.record(PROP_POSES)).presence[rows] == 0].tolist()
    orders = ((row, board.get(PROP_ORDERS, names[row])) for row in unseen)
    return [row for row, order in orders if order is None or (order.hidden and order.shown_at is None)]


def ceiling_of(board: Blackboard) -> float:
    """The share of the picture's height below which what is filmed must stay. A plain title alone leaves all of it."""
    world = board.world
    rows, heights = world.derived(_read_stack, PROPS, SETTINGS)
    if not len(rows) or ONLY not in world.records(PROP_POSES):
        return 1.0
    poses, frame = PropPoses(world.record(PROP_POSES)), world.record(SETTINGS).size
    taken = float(heights @ ((poses.presence[rows] > 0) & (poses.off_place[rows] == 0)))
    taken = max(taken, float(heights[np.isin(rows, yet_to_appear(board))].max(initial=0)))
    return (
        max(float(safe_area.of(frame)[1, 1]) / frame[1] - taken, tuning.LOWEST_GROUND_LINE + LEAST_STAGE)
        if taken
        else 1.0
    )


def _laid_out(world: World) -> tuple[list[str], Ints]:
    """The names of all the props, and the rows of those that are graphics, groups or in a group."""
    props = world.records(PROPS)
    return list(props), np.flatnonzero([bool(prop.graphic or prop.group or prop.members) for prop in props.values()])


def _is_overhead(prop: Prop, frame: tuple[int, int]) -> bool:
    """Whether it is at the top of the screen, and not so far to a side that the action can stand beside it."""
    if prop.screen not in ("top_left", "top_right"):
        return prop.screen == "top"
    x, _ = screen.point_of(prop.screen, prop.size, frame)
    return abs(x - 0.5) - prop.size[0] / 2 * min(frame) / frame[0] < MIDDLE_REACH


def _read_stack(world: World) -> _Stack:
    props, frame = world.records(PROPS).values(), world.record(SETTINGS).size
    stacked = {row: prop for row, prop in enumerate(props) if prop.leader is None and _is_overhead(prop, frame)}
    if not any(prop.graphic or prop.members for prop in stacked.values()):
        return _Stack(np.empty(0, np.intp), np.empty(0))
    halves = np.array([prop.size for prop in stacked.values()]) / 2 * min(frame)
    heights = (2 * halves[:, 1] * screen.fits(halves, frame) + screen.GAP * min(frame)) / frame[1]
    return _Stack(np.array(list(stacked), np.intp), heights)
