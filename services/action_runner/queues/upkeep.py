"""What lasts from one action to the next, and is attended to in each tick: loads in hand, and couples."""

from typing import Any

from stickstage.protocol.records import holds
from stickstage.protocol.tables import Table
from stickstage.services.action_runner.actions import registry
from stickstage.services.action_runner.actions.handling.burdens import BURDENS
from stickstage.services.action_runner.actions.handling.upkeep import keep_up_loads
from stickstage.services.action_runner.actions.partners.greetings import end_forsaken_greetings
from stickstage.services.action_runner.actions.partners.strolling import COUPLES, keep_up_couples
from stickstage.services.action_runner.state.blackboard import Blackboard
from stickstage.services.action_runner.state.tasks import Queues

_TENDED: tuple[Table[Any], ...] = (holds.HOLDS, holds.TOWS, holds.TETHERS, BURDENS, COUPLES)
READ = (holds.REACHES,)
WRITTEN = (*_TENDED, holds.POURS, holds.PORTIONS)


def keep_up(board: Blackboard, queues: Queues) -> bool:
    """Returns whether any of it needs the next tick too."""
    if not any(board.world.records(table) or table.name in board.changes.records for table in _TENDED):
        return False
    end_forsaken_greetings(board)
    has_couples = keep_up_couples(board, queues, registry)
    return keep_up_loads(board, queues, registry) or has_couples
