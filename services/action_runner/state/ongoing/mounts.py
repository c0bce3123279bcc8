"""What the action runner keeps of each actor who is on a creature's back, or is getting on or off."""

from msgspec import Struct

from stickstage.protocol.tables import Table
from stickstage.services.action_runner.state.blackboard import Blackboard


class Mount(Struct, kw_only=True):
    on: str  # the creature
    wants_on: bool = True
    outward: float  # 1 if the rider gets on or off at the creature's left, and -1 at its right
    boarded: float = 0.0  # from 0 to 1: how much of getting on has been done. Getting off runs it back.
    urgency: float = 0.0  # from 0, at a stand, to 1 at a gallop; steadied
    heave: float = 0.0  # the m/s at which the seat rises; steadied


MOUNTS: Table[Mount] = Table("mounts", Mount)  # by rider


def rider_of(board: Blackboard, creature: str) -> str | None:
    return next((rider for rider, mount in board.records(MOUNTS).items() if mount.on == creature), None)


def is_in_a_pair(board: Blackboard, actor: str) -> bool:
    """Whether it rides a creature, or is ridden."""
    return any(actor in (rider, mount.on) for rider, mount in board.records(MOUNTS).items())


def dismount(board: Blackboard, actor: str) -> bool:
    """Has an actor get off whatever creature it rides, once that stands still. Returns whether it has yet to."""
    if (mount := board.get(MOUNTS, actor)) is None:
        return False
    mount.wants_on = False
    board.put(MOUNTS, actor, mount)
    return True
