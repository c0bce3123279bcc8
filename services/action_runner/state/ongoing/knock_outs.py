"""Who has been beaten in a fight, which the camera then has no need to keep in the picture."""

from msgspec import Struct

from stickstage.protocol import columns as c
from stickstage.protocol.tables import Table
from stickstage.services.action_runner.state.blackboard import Blackboard


class KnockOut(Struct, frozen=True):
    """At that `tick`, in a fight that goes on without the actor `until` another."""

    tick: int
    until: int


KNOCK_OUTS: Table[KnockOut] = Table("knock_outs", KnockOut)  # by actor


def rows_out_of_it(board: Blackboard) -> list[int]:
    """Of those whose fight goes on without them, or who lie still after it. Forgets any who have since got up."""
    world, rows = board.world, []
    for name, knock_out in board.records(KNOCK_OUTS).items():
        row = world.rows.get(name)
        if row is None or knock_out.tick == world.tick:
            continue
        is_lying = board[c.STATE][row] == c.State.RAGDOLL
        is_last = knock_out.until == knock_out.tick  # whose fall is worth watching to its end
        if world.tick < knock_out.until or (is_lying and (board[c.SETTLED][row] or not is_last)):
            rows.append(row)
        elif not is_lying:
            board.put(KNOCK_OUTS, name, None)
    return rows
