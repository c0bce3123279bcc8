"""Puts an actor on a perch, and stands it on its own feet again."""

from msgspec import structs

from stickstage.protocol import columns as c
from stickstage.protocol.records.creatures import FLIGHTS
from stickstage.protocol.records.perches import PERCHES, Perch
from stickstage.protocol.scene.values import Point
from stickstage.services.action_runner.state import headings
from stickstage.services.action_runner.state.blackboard import Blackboard


def take(board: Blackboard, actor: str, perch: Perch, seconds: float = 0.0) -> None:
    """Has the actor take that pose over so many seconds. One who is perched already goes straight to it."""
    before = board.get(PERCHES, actor)
    since, fade_in_s = (board.world.tick, seconds)
    if before and before.left_at is None:
        since, fade_in_s = before.since, before.fade_in_s
    board.put(PERCHES, actor, structs.replace(perch, since=since, fade_in_s=fade_in_s))


def let_go(board: Blackboard, actor: str, seconds: float) -> None:
    """Has the actor go back to its gait's pose over so many seconds."""
    if (perch := board.get(PERCHES, actor)) and perch.left_at is None:
        board.put(PERCHES, actor, structs.replace(perch, left_at=board.world.tick, fade_out_s=seconds))


def leave(board: Blackboard, actor: str, x: float, y: float, depth: float, yaw: float, seconds: float) -> None:
    """Has an actor who is aloft come down to stand at that place. `yaw` is in quarter turns."""
    stand_gait(board, actor, (x, y), depth, yaw)
    let_go(board, actor, seconds)


def stand_gait(board: Blackboard, actor: str, root: Point, depth: float, yaw: float) -> None:
    """Stands the gait there at once. That is not seen while a perch has the whole body."""
    world, row = board.world, board.world.rows[actor]
    turn = headings.turn_between(world[c.GOAL_FACING][row], yaw) * headings.QUARTER_TURN
    board.edit(c.GOAL_FACING)[row], board.edit(c.GOAL_DEPTH)[row] = yaw, depth
    board.input(c.RELOCATE)[row] = (1, *root)
    board.input(c.REALIGN)[row] = (depth - world[c.DEPTH][row], turn)


def is_borne_by(board: Blackboard, actor: str, bearer: str) -> bool:
    """Whether an actor rides another, has flown to it, or is in its arms."""
    records = (board.get(PERCHES, actor), board.get(FLIGHTS, actor))
    return any(record is not None and record.on == bearer for record in records)


def end_spent_perches(board: Blackboard) -> int:
    """Drops those that have faded, and those whose actor has fallen or gone. Returns how many are still fading out."""
    world, fading = board.world, 0
    for actor, perch in board.records(PERCHES).items():
        row = world.rows.get(actor)
        has_faded = perch.left_at is not None and not perch.weight_at(world.tick)
        has_fallen = row is not None and board[c.STATE][row] != c.State.ANIMATED
        has_lost_bearer = bool(perch.on) and perch.on not in world.rows
        if row is not None and perch.trunk and (has_fallen or has_lost_bearer):
            x, y = world[c.ROOT][row].tolist()
            stand_gait(board, actor, (x, y), float(world[c.DEPTH][row]), float(world[c.GOAL_FACING][row]))
        if row is None or has_faded or has_fallen or has_lost_bearer:
            board.put(PERCHES, actor, None)
        else:
            fading += perch.left_at is not None
    return fading
