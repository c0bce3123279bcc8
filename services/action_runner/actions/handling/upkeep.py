"""What goes on in each tick, whatever the actors are doing. It costs nothing while nothing is being handled."""

import math

from msgspec import structs

from stickstage.protocol import columns as c
from stickstage.protocol.columns import State
from stickstage.protocol.records.holds import TETHERS, TOWS, Tether
from stickstage.services.action_runner.actions.base import ActionNames
from stickstage.services.action_runner.actions.contact.positioning import is_occupied
from stickstage.services.action_runner.actions.handling import burdens, tuning
from stickstage.services.action_runner.actions.handling.burdens import BURDENS, Burden
from stickstage.services.action_runner.actions.handling.dragging import end_tow
from stickstage.services.action_runner.actions.together import unfinished_parts
from stickstage.services.action_runner.state import holds
from stickstage.services.action_runner.state.blackboard import Blackboard
from stickstage.services.action_runner.state.tasks import Queues

IN_PLANE = 1e-3  # radians


def keep_up_loads(board: Blackboard, queues: Queues, registry: ActionNames) -> bool:
    """Returns whether any of it needs the next tick too."""
    for bearer, burden in sorted(board.records(BURDENS).items()):
        if _can_go_on(board, bearer, burden) and not is_occupied(board, queues, registry, burden.load):
            burdens.bear(board, bearer, burden)
        else:
            burdens.put_down(board, bearer)
            board.emit("dropped", actor=bearer, other=burden.load)
    for name, tether in sorted(board.records(TETHERS).items()):
        if (later := _tether_now(board, queues, registry, name, tether)) is not tether:
            board.put(TETHERS, name, later)
    for name, tow in sorted(board.records(TOWS).items()):
        if tow.hauler not in board.world.rows:
            end_tow(board, name)
    holds.end_spent_holds(board)
    return bool(board.records(BURDENS)) or any(tether.turn for tether in board.records(TETHERS).values())


def _can_go_on(board: Blackboard, bearer: str, burden: Burden) -> bool:
    rows, states = board.world.rows, board[c.STATE]
    if bearer not in rows or burden.load not in rows or states[rows[bearer]] != State.ANIMATED:
        return False
    expected = State.RAGDOLL if burden.is_limp else State.ANIMATED
    return bool(states[rows[burden.load]] == expected or burden.since == board.world.tick)


def _tether_now(board: Blackboard, queues: Queues, registry: ActionNames, name: str, tether: Tether) -> Tether | None:
    """One that has been let go swings back into the plane. It ends once it lies still, unless the body `rests`."""
    if name not in board.world.rows:
        return None
    if tether.ties:
        return tether if tether.holder in board.world.rows else structs.replace(tether, ties=())
    if tether.turn:
        turn = math.remainder(tether.turn, math.tau)
        step = min(abs(turn) * tuning.SWINGS_BACK_PER_S, tuning.FASTEST_SWING_RAD_S) / c.TICK_RATE
        return structs.replace(tether, turn=turn - math.copysign(step, turn) if abs(turn) > IN_PLANE else 0.0)
    parts = unfinished_parts(task) if (task := queues.front(name)) else []
    must_rise = any(part.action == "recover" or registry.action_of(part).needs_legs for part in parts)
    row = board.world.rows[name]
    stays = not board[c.SETTLED][row] or (tether.rests and not must_rise)
    return tether if stays and board[c.STATE][row] == State.RAGDOLL else None
