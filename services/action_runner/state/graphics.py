"""What texts, lists, numbers and charts show, and the changes that actions begin in it."""

from stickstage.formats.graphics.props.contents import number_at
from stickstage.protocol.columns import TICK_RATE
from stickstage.protocol.easing import Ease
from stickstage.protocol.limits import TIMER_SECONDS
from stickstage.protocol.records.graphics import CHANGES
from stickstage.protocol.scene.graphics import Change, ChartGraphic, Content, TimerGraphic
from stickstage.protocol.tables import PROPS
from stickstage.protocol.world import World
from stickstage.services.action_runner.state.blackboard import Blackboard
from stickstage.services.action_runner.state.prop_orders import order_of

GROWING_S = 1.0


def begin(
    board: Blackboard, name: str, before: Content, after: Content, seconds: float, ease: Ease | None = None
) -> None:
    """Has what a prop shows change from now on, in place of any change that is under way."""
    board.put(CHANGES, name, Change(board.world.tick, round(seconds * TICK_RATE), before, after, ease))
    board.world.forget([CHANGES.name])


def seconds_left(board: Blackboard, name: str) -> float:
    """Of its latest change."""
    change = board.get(CHANGES, name)
    return max(change.tick + change.ticks - board.world.tick, 0) / TICK_RATE if change else 0.0


def run_timer(board: Blackboard, name: str, timer: TimerGraphic, start: float | None = None) -> None:
    """Sets it going, from `start` seconds or from where it is."""
    start = number_at(timer, board.get(CHANGES, name), board.world.tick) if start is None else start
    end = 0.0 if timer.value else float(TIMER_SECONDS)
    begin(board, name, start, end, abs(end - start))


def appear(board: Blackboard, name: str, *, may_grow: bool = True) -> float:
    """As a prop comes into view, a chart grows in and a timer starts. Returns how long the growing takes."""
    graphic, change = board.world.records(PROPS)[name].graphic, board.get(CHANGES, name)
    if isinstance(graphic, TimerGraphic) and graphic.running and change is None:
        run_timer(board, name, graphic)
    if not (isinstance(graphic, ChartGraphic) and graphic.grows and may_grow):
        return 0.0
    begin(board, name, None, change.after if change else graphic.data, GROWING_S)
    return GROWING_S


def open_scene(board: Blackboard) -> None:
    """In the first tick that is played, for those that are there from the start."""
    for name, prop in board.world.records(PROPS).items():
        if prop.graphic and not order_of(board, name).hidden:
            appear(board, name)


def any_changing(board: Blackboard) -> bool:
    """Whether the picture of any will be different in the next tick."""
    return CHANGES.name in board.changes.records or board.world.tick < board.world.derived(_last_tick, CHANGES)


def _last_tick(world: World) -> int:
    return max((change.tick + change.ticks for change in world.records(CHANGES).values()), default=0)
