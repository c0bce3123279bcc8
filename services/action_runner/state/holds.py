"""Has an actor's palms meet something exactly, whatever its gait and its clips are doing. The left hand is 0."""

from msgspec import structs

from stickstage.protocol import columns as c
from stickstage.protocol.records.holds import HOLDS, REACHES, Handhold, Hold
from stickstage.services.action_runner.state.blackboard import Blackboard
from stickstage.services.action_runner.state.locations import exists

BOTH = (0, 1)
RELEASE_S = 0.3
MET_WITHIN_M = 0.02


def of(board: Blackboard, actor: str) -> dict[int, Hold]:
    """By hand."""
    pair = board.get(HOLDS, actor) or (None, None)
    return {hand: hold for hand, hold in enumerate(pair) if hold and hold.lasts_at(board.world.tick)}


def take(
    board: Blackboard,
    actor: str,
    hand: int,
    target: Handhold,
    between_s: tuple[float, float],
    until_s: float | None = None,
    release_s: float = RELEASE_S,
) -> None:
    """The palm goes to the target between those two times, and stays until the third. All count from now."""
    start, end = (_tick_in(board, seconds) for seconds in between_s)
    until = None if until_s is None else _tick_in(board, until_s)
    _put(board, actor, hand, Hold(target=target, start=start, end=end, until=until, release_s=release_s))


def move(board: Blackboard, actor: str, hand: int, target: Handhold) -> None:
    """Follows a target that moves a little from tick to tick, if the hand has a hold."""
    if (hold := of(board, actor).get(hand)) and hold.target != target:
        _put(board, actor, hand, structs.replace(hold, target=target))


def let_go(board: Blackboard, actor: str, other: str, hands: tuple[int, ...] = BOTH) -> None:
    """Ends the holds that those hands have on another actor or a prop."""
    for hand, hold in of(board, actor).items():
        if hand in hands and hold.target.other == other:
            _put(board, actor, hand, None)


def short_by(board: Blackboard, actor: str, hand: int) -> float:
    """The metres from a palm to its target in the last tick. It is infinite for a hand that had none."""
    reach = (board.get(REACHES, actor) or (None, None))[hand]
    return reach.short_by if reach and reach.timing else float("inf")


def is_met(board: Blackboard, actor: str, hand: int) -> bool:
    return short_by(board, actor, hand) < MET_WITHIN_M


def end_spent_holds(board: Blackboard) -> None:
    """Drops those that have run out, those of actors who have fallen or gone, and those on what has gone."""
    world = board.world
    for actor, pair in board.records(HOLDS).items():
        is_able = actor in world.rows and board[c.STATE][world.rows[actor]] == c.State.ANIMATED
        for hand, hold in enumerate(pair):
            if hold and not (is_able and hold.lasts_at(world.tick) and exists(world, hold.target.other)):
                _put(board, actor, hand, None)


def _tick_in(board: Blackboard, seconds: float) -> int:
    return board.world.tick + round(seconds * c.TICK_RATE)


def _put(board: Blackboard, actor: str, hand: int, hold: Hold | None) -> None:
    left, right = board.get(HOLDS, actor) or (None, None)
    pair = (left, hold) if hand else (hold, right)
    board.put(HOLDS, actor, pair if any(pair) else None)
