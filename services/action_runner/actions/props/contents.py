"""Actions that change what a prop shows: its text, its items, its number or its data."""

from collections.abc import Callable
from typing import Annotated, ClassVar, Self, TypeVar

from msgspec import Meta, Struct

from stickstage.formats.graphics.props.contents import data_of, number_at, text_of
from stickstage.protocol import limits
from stickstage.protocol.easing import Ease
from stickstage.protocol.errors import InputError
from stickstage.protocol.records.graphics import CHANGES
from stickstage.protocol.scene.graphics import (
    Amount,
    ChartData,
    ChartGraphic,
    CounterGraphic,
    FormulaGraphic,
    ListGraphic,
    TableName,
    TimerGraphic,
    WrittenValues,
)
from stickstage.protocol.scene.script import SPREAD
from stickstage.protocol.scene.values import Seconds
from stickstage.protocol.schemas import keywords
from stickstage.protocol.tables import ASSETS, PROPS
from stickstage.protocol.world import World
from stickstage.services.action_runner.actions.base import Action, ActionContext
from stickstage.services.action_runner.actions.outcomes import Done, Failed, Outcome, done_in
from stickstage.services.action_runner.state import graphics

G = TypeVar("G")

# By default.
NEW_TEXT_S, NEXT_ITEM_S, COUNTING_S, NEW_DATA_S = 0.35, 0.45, 1.5, 1.0
QUICKEST_SOLID_S = 0.5  # for the bars of a solid chart, which somebody may be standing on

TimerSeconds = Annotated[float, Meta(ge=0, le=limits.TIMER_SECONDS, description="in seconds")]


class _Changing(Action):
    """Begins a change, and lasts until that has ended. If it is broken off, the change goes on by itself."""

    class Memory(Struct):
        seconds: float | None = None  # that it takes, once it has begun

    def begin(self, ctx: ActionContext) -> Failed | None:
        raise NotImplementedError

    def step(self, ctx: ActionContext) -> Outcome:
        memory = ctx.memory(self.Memory)
        if memory.seconds is None:
            if failure := self.begin(ctx):
                return failure
            memory.seconds = graphics.seconds_left(ctx.board, ctx.task.actor)
        return done_in(ctx.time_left(memory.seconds))


class SetText(_Changing):
    """Changes the words of a text, a sign or a label, or the LaTeX of a formula."""

    text: Annotated[str, Meta(max_length=limits.LINE_CHARACTERS)]
    duration: Seconds = NEW_TEXT_S

    def resolved(self, world: World, actor: str, find_actor: Callable[[str], str]) -> Self:
        from stickstage.formats.graphics.lettering import latex, markup  # which load the fonts

        prop = world.records(PROPS)[actor]
        others = {CounterGraphic: "count_to", TimerGraphic: "count_to", ListGraphic: "next", ChartGraphic: "set_data"}
        if other := next((action for kind, action in others.items() if isinstance(prop.graphic, kind)), None):
            raise InputError(f"{actor} is a {prop.kind}, which is changed with {other}")
        if not prop.lettering:
            raise InputError(f"{actor} has no room for text")
        if isinstance(prop.graphic, FormulaGraphic) and self.text.strip():
            latex.set_formula(self.text)
        elif prop.graphic:
            markup.styled(self.text, prop.graphic.style.markup)
        return self

    def least_seconds(self) -> float:
        return self.duration

    def begin(self, ctx: ActionContext) -> None:
        name, prop = ctx.task.actor, ctx.world.records(PROPS)[ctx.task.actor]
        before = text_of(prop.graphic.text if prop.graphic else prop.text, ctx.board.get(CHANGES, name))
        graphics.begin(ctx.board, name, before, self.text.strip(), self.duration)


class NextItem(_Changing):
    """Shows a list's next item, or the next `count` of them, each taking `duration`."""

    count: Annotated[int, Meta(ge=1, le=limits.LIST_ITEMS)] = 1
    duration: Seconds = NEXT_ITEM_S

    def resolved(self, world: World, actor: str, find_actor: Callable[[str], str]) -> Self:
        _graphic(world, actor, ListGraphic, "a list")
        return self

    def begin(self, ctx: ActionContext) -> Failed | None:
        name, own = ctx.task.actor, _graphic(ctx.world, ctx.task.actor, ListGraphic, "a list")
        change = ctx.board.get(CHANGES, name)
        before = number_at(own, change, ctx.world.tick) if change else float(own.shown or 0)
        after = (number_at(own, change, float("inf")) if change else before) + self.count
        if after > len(own.items):
            return Failed("no_more_items", f"{name} has {len(own.items)} items, and this would show item {after:g}")
        graphics.begin(ctx.board, name, before, after, self.duration * self.count)
        return None


class CountTo(_Changing):
    """Takes a counter or a timer to a `value`, with an `ease`. Without a `duration`, a timer takes the true time."""

    value: Amount
    duration: Seconds | None = None
    ease: Annotated[Ease | None, Meta(description="By default smooth, or for a timer linear")] = None
    synonyms: ClassVar[dict[str, str]] = {"to": "value", "target": "value"}

    def resolved(self, world: World, actor: str, find_actor: Callable[[str], str]) -> Self:
        if isinstance(_number(world, actor), TimerGraphic) and not 0 <= self.value <= limits.TIMER_SECONDS:
            raise InputError(f"a timer shows from 0 to {limits.TIMER_SECONDS:,} seconds")
        return self

    def least_seconds(self) -> float:
        return self.duration or 0.0

    def begin(self, ctx: ActionContext) -> None:
        name, own = ctx.task.actor, _number(ctx.world, ctx.task.actor)
        before = number_at(own, ctx.board.get(CHANGES, name), ctx.world.tick)
        usual = abs(self.value - before) if isinstance(own, TimerGraphic) else COUNTING_S
        seconds = usual if self.duration is None else self.duration
        graphics.begin(ctx.board, name, before, self.value, seconds, self.ease)


class StartTimer(Action):
    """Sets a timer going, from where it is or from a `value`. The beat does not wait for it to run out."""

    value: TimerSeconds | None = None

    def resolved(self, world: World, actor: str, find_actor: Callable[[str], str]) -> Self:
        _graphic(world, actor, TimerGraphic, "a timer")
        return self

    def step(self, ctx: ActionContext) -> Outcome:
        timer = _graphic(ctx.world, ctx.task.actor, TimerGraphic, "a timer")
        graphics.run_timer(ctx.board, ctx.task.actor, timer, self.value)
        return Done()


class PauseTimer(Action):
    """Holds a timer where it is, until `start`."""

    def resolved(self, world: World, actor: str, find_actor: Callable[[str], str]) -> Self:
        _graphic(world, actor, TimerGraphic, "a timer")
        return self

    def step(self, ctx: ActionContext) -> Outcome:
        name, timer = ctx.task.actor, _graphic(ctx.world, ctx.task.actor, TimerGraphic, "a timer")
        seconds = number_at(timer, ctx.board.get(CHANGES, name), ctx.world.tick)
        graphics.begin(ctx.board, name, seconds, seconds, 0.0)
        return Done()


class SetData(_Changing):
    """Moves a chart to new `data`: a map or a CSV file. A map of labels that it has, or of one new one, leaves the
    others as they are, unless it is to `replace` them.
    """

    data: Annotated[WrittenValues | TableName, keywords({SPREAD: True})]
    duration: Seconds = NEW_DATA_S
    replace: bool = False

    def resolved(self, world: World, actor: str, find_actor: Callable[[str], str]) -> Self:
        self._next_data(world, actor, None)
        return self

    def least_seconds(self) -> float:
        return self.duration

    def begin(self, ctx: ActionContext) -> Failed | None:
        from stickstage.formats.graphics.charts import blending  # which loads the fonts

        name, chart = ctx.task.actor, _graphic(ctx.world, ctx.task.actor, ChartGraphic, "a chart")
        change = ctx.board.get(CHANGES, name)
        before = data_of(chart, change)
        try:
            after = self._next_data(ctx.world, name, before)
        except InputError as error:  # with what the chart has come to show, or since its file was replaced
            return Failed("bad_data", str(error))
        if graphics.seconds_left(ctx.board, name):
            before = blending.frozen(chart, blending.phase_of(chart, change, ctx.world.tick))
        graphics.begin(ctx.board, name, before, after, max(self.duration, QUICKEST_SOLID_S * chart.solid))
        return None

    def _next_data(self, world: World, name: str, now: ChartData | None) -> ChartData:
        """What a chart will show that shows `now`, or else its own data."""
        from stickstage.formats.graphics.charts import data

        chart = _graphic(world, name, ChartGraphic, "a chart")
        given = data.read_data(self.data, chart.columns, world.records(ASSETS))
        return data.next_data(chart, now or chart.data, given, replaces=self.replace or isinstance(self.data, str))


def _graphic(world: World, name: str, kind: type[G], noun: str) -> G:
    if not isinstance(graphic := world.records(PROPS)[name].graphic, kind):
        raise InputError(f"this is for {noun}, and {name} is not one")
    return graphic


def _number(world: World, name: str) -> CounterGraphic | TimerGraphic:
    if isinstance(graphic := world.records(PROPS)[name].graphic, TimerGraphic):
        return graphic
    return _graphic(world, name, CounterGraphic, "a counter or a timer")
