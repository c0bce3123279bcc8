"""Taking hold of one who is down. Its body is a ragdoll, which is drawn along by ties at some of its joints."""

import numpy as np
from msgspec import structs

from stickstage.kinematics.skeleton import Joint
from stickstage.protocol import columns as c
from stickstage.protocol.bus import SetState
from stickstage.protocol.columns import State
from stickstage.protocol.records.holds import TETHERS, Tether, Tie
from stickstage.services.action_runner.actions.handling import tuning
from stickstage.services.action_runner.state.blackboard import Blackboard
from stickstage.services.action_runner.state.creatures import creature_of

SAME_PLACE_M = 0.001


def is_down(board: Blackboard, name: str) -> bool:
    """Whether an actor has fallen and has not begun to get up, or is a person who lies of its own accord."""
    row = board.world.rows[name]
    neck = board[c.JOINTS][row, Joint.NECK, 1] - board[c.ROOT][row, 1]
    lies = neck < tuning.LYING_BELOW * board[c.HEIGHT][row] and not creature_of(board.world, name)
    return bool(board[c.STATE][row] == State.RAGDOLL or (lies and board[c.STATE][row] == State.ANIMATED))


def is_tumbling(board: Blackboard, name: str) -> bool:
    row = board.world.rows[name]
    speed = np.hypot(*board[c.JOINT_VELOCITY][row, Joint.HIP])
    return bool(board[c.STATE][row] == State.RAGDOLL and speed > tuning.TUMBLING_M_S)


def head_way(board: Blackboard, name: str) -> float:
    """1 for one who lies with its head to the screen's right, and otherwise -1."""
    joints = board[c.JOINTS][board.world.rows[name]]
    return 1.0 if joints[Joint.NECK, 0] > joints[Joint.HIP, 0] else -1.0


def take_hold(board: Blackboard, holder: str, name: str, ties: tuple[Tie, ...]) -> None:
    """The body goes limp. One who was lying of its own accord will go on lying, wherever it is left."""
    row, before = board.world.rows[name], board.get(TETHERS, name)
    rests = bool(board[c.STATE][row] == State.ANIMATED or (before and before.rests))
    board.changes.asks.append(SetState(name, State.RAGDOLL))
    board.input(c.BRACE)[row] -= 1
    board.put(TETHERS, name, Tether(holder=holder, ties=ties, rests=rests))


def is_held_by(board: Blackboard, name: str, holder: str) -> bool:
    tether = board.get(TETHERS, name)
    return bool(tether and tether.ties and tether.holder == holder)


def draw_along(board: Blackboard, name: str, ties: tuple[Tie, ...], depth: float, turn: float = 0.0) -> None:
    """Moves the ties of a body that is held, and brings it to that depth."""
    row, tether = board.world.rows[name], board.get(TETHERS, name)
    assert tether is not None
    board.put(TETHERS, name, structs.replace(tether, ties=ties, turn=turn))
    if abs(deeper := depth - board[c.DEPTH][row]) > SAME_PLACE_M:
        board.edit(c.GOAL_DEPTH)[row] = depth
        board.input(c.RELOCATE)[row] = (1, *board[c.ROOT][row])
        board.input(c.REALIGN)[row] = (deeper, 0.0)


def let_go(board: Blackboard, name: str) -> None:
    if tether := board.get(TETHERS, name):
        board.put(TETHERS, name, structs.replace(tether, ties=()))
