"""People who talk to each other open a little towards the camera, as actors do, so that their faces are seen."""

import numpy as np

from stickstage.kinematics.skeleton import Joint
from stickstage.protocol import columns as c
from stickstage.protocol.columns import Motion, State
from stickstage.protocol.records.acting import Layer
from stickstage.protocol.records.doors import rows_off_stage
from stickstage.protocol.tables import CAST, SETTINGS
from stickstage.services.action_runner import tuning
from stickstage.services.action_runner.actions import registry
from stickstage.services.action_runner.actions.base import ActionContext
from stickstage.services.action_runner.actions.contact.aiming import Aimed
from stickstage.services.action_runner.actions.going.turning import YAW_IS_SET, untwist
from stickstage.services.action_runner.actions.together import unfinished_parts
from stickstage.services.action_runner.state import headings
from stickstage.services.action_runner.state.blackboard import Blackboard
from stickstage.services.action_runner.state.layers import Layers
from stickstage.services.action_runner.state.ongoing import mounts
from stickstage.services.action_runner.state.tasks import Queues


def open_conversations(board: Blackboard, queues: Queues) -> None:
    """Looks at those who have just begun a line, or finished something while a line is being said.

    They stay open until something else turns them. A film that loops is left alone, since the turn would be a seam.
    """
    world, talking = board.world, board[c.TALKING]
    if not talking.any() or world.record(SETTINGS).loop:
        return
    finished = {world.rows.get(event["actor"], -1) for event in board.events if event["event"] == "action_done"}
    for row in sorted({*np.flatnonzero(talking > world[c.TALKING]).tolist(), *finished} - {-1}):
        for other in _company(board, row):
            if talking[row] or talking[other]:
                _open(board, queues, row, other)
                _open(board, queues, other, row)


def _company(board: Blackboard, row: int) -> list[int]:
    """The nearest few who stand or sit within earshot, unless either has its back to the other."""
    world, height = board.world, board[c.HEIGHT][row]
    across, up = (board[c.ROOT] - board[c.ROOT][row]).T
    distances = np.hypot(across, board[c.DEPTH] - board[c.DEPTH][row])
    is_still = (board[c.STATE] == State.ANIMATED) & (board[c.GOAL_SPEED] == 0)
    is_still[rows_off_stage(world)] = False
    near = is_still & (distances > 0) & (distances < tuning.CONVERSATION_RANGE * height) & (np.abs(up) < height)
    rows = np.flatnonzero(near & is_still[row])
    nearest_first = rows[distances[rows].argsort(kind="stable")][: tuning.LARGEST_CONVERSATION].tolist()
    present = [other for other in nearest_first if not world.records(CAST)[world.names[other]].scenery]
    return [
        other for other in present if max(_averted(board, row, other), _averted(board, other, row)) <= tuning.BEHIND
    ]


def _open(board: Blackboard, queues: Queues, row: int, other: int) -> None:
    """One who stands steps round. One who sits or kneels turns its chest and its head."""
    if (
        _averted(board, row, other) > tuning.ATTENDS_WITHIN
        or board[YAW_IS_SET][row]
        or not _is_free(board, queues, row)
    ):
        return
    yaw = headings.turn_between(0, board[c.GOAL_FACING][row])
    opened, layers = headings.opened(_bearing(board, row, other)), Layers(board, row)
    if abs(yaw) < abs(opened) + tuning.LEAST_OPENING or abs(yaw) < 1 - tuning.LEAST_OPENING:
        return  # it is open enough already
    if not (posture := layers.clip(Layer.BODY)):
        board.edit(c.GOAL_FACING)[row] = opened
        untwist(board, row)
    elif posture.is_posture and _sits_up(board, row) and (source := layers.source(Layer.BODY)) and source.name:
        board.edit(c.TWIST)[row] = -headings.side_of(yaw) * np.array(tuning.SEATED_OPENING)


def _sits_up(board: Blackboard, row: int) -> bool:
    across, up = board[c.JOINTS][row, Joint.NECK] - board[c.JOINTS][row, Joint.HIP]
    return bool(up > abs(across))


def _bearing(board: Blackboard, row: int, other: int) -> float:
    across = board[c.ROOT][other, 0] - board[c.ROOT][row, 0]
    return headings.heading(across, board[c.DEPTH][other] - board[c.DEPTH][row])


def _averted(board: Blackboard, row: int, other: int) -> float:
    """How far the one would have to turn to face the other."""
    return abs(headings.turn_between(board[c.GOAL_FACING][row], _bearing(board, row, other)))


def _is_free(board: Blackboard, queues: Queues, row: int) -> bool:
    """Whether it can turn without spoiling what it is doing."""
    world = board.world
    if board[c.MOTION][row] != Motion.STANDING or board[c.GOAL_FACING][row] != world[c.GOAL_FACING][row]:
        return False
    if mounts.is_in_a_pair(board, world.names[row]):
        return False
    layers = Layers(board, row)
    if any((clip := layers.clip(layer)) and clip.is_aimed for layer in Layer):
        return False
    task, is_seated = queues.running.get(world.names[row]), bool(layers.clip(Layer.BODY))
    for part in unfinished_parts(task) if task else ():
        action, ctx = registry.action_of(part), ActionContext(board, queues, part, registry)
        if isinstance(action, Aimed) or (action.takes_legs(ctx) and not is_seated):
            return False
    return True
