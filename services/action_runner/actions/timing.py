"""Actions that only order other actions."""

from typing import ClassVar

from msgspec import Struct

from stickstage.formats.document.keys import fold, lookup
from stickstage.protocol.bus import Event
from stickstage.protocol.columns import TICK_RATE
from stickstage.protocol.records.sound import NARRATION
from stickstage.protocol.scene.script import EventPattern
from stickstage.protocol.scene.values import Seconds
from stickstage.protocol.tables import SPEECH
from stickstage.services.action_runner.actions.base import Action, ActionContext
from stickstage.services.action_runner.actions.needs import ANY_BODY, Needs
from stickstage.services.action_runner.actions.outcomes import Done, Outcome, Running, done_in
from stickstage.services.action_runner.state import sounds


def matches(pattern: EventPattern, event: Event) -> bool:
    """Whether an event has all that a pattern gives. Names must be exact, and words may be spelt in any way."""
    names = {"actor": pattern.actor, "other": pattern.other}
    words = {
        "event": pattern.event or "signal",
        "signal": pattern.signal,
        "state": pattern.state,
        "action": pattern.action,
    }
    has_names = all(event.get(key) == name for key, name in names.items() if name)
    return has_names and all(lookup(word, [str(event.get(key))]) for key, word in words.items() if word)


class _OffCamera(Action):
    attracts_camera: ClassVar[bool] = False
    needs: ClassVar[Needs] = ANY_BODY


class Wait(_OffCamera):
    """Does nothing for so many seconds."""

    seconds: Seconds

    def least_seconds(self) -> float:
        return self.seconds

    def step(self, ctx: ActionContext) -> Outcome:
        return done_in(ctx.time_left(self.seconds))


class WaitFor(_OffCamera):
    """Waits for an event, a signal, or a `word` to be said. A signal that was raised before it began, and that it has
    not had, counts.
    """

    what: EventPattern | str

    class Memory(Struct):
        began: tuple[int, int] | None = None  # the tick, and how many events that tick had had already

    def step(self, ctx: ActionContext) -> Outcome:
        assert isinstance(self.what, EventPattern), "reading the script has looked the name up"
        if self.what.word:
            return _until_said(ctx, self.what.word, self.what.actor)
        if self.what.signal and not self.what.actor:
            came = ctx.board.runner_state().take_signal(ctx.task.actor, fold(self.what.signal))
        else:
            memory, events = ctx.memory(self.Memory), ctx.board.events
            tick, earlier = memory.began = memory.began or (ctx.world.tick, len(events))
            news = events[earlier:] if tick == ctx.world.tick else events
            came = any(matches(self.what, event) for event in news)
        return Done() if came else Running(listens=True)


class Signal(_OffCamera):
    """Raises a signal of any name, for wait_for and for rules."""

    name: str

    def step(self, ctx: ActionContext) -> Outcome:
        ctx.board.runner_state().raise_signal(fold(self.name))
        ctx.emit("signal", signal=self.name)
        return Done()


class ClearReactiveActions(_OffCamera):
    """Cancels what rules have put in the actor's queue, and leaves the rest of it as it was."""

    def step(self, ctx: ActionContext) -> Outcome:
        queued = ctx.queues.of(ctx.task.actor)
        return Done(cancel=tuple(task for task in queued if task.reactive and task is not ctx.task))


def _until_said(ctx: ActionContext, phrase: str, speaker: str | None) -> Outcome:
    """Waits until a phrase is next said. If a line that is still running has said it, the wait has only come late."""
    tick, lines = ctx.world.tick, ctx.board.records(SPEECH)
    own = (line for key, line in lines.items() if speaker in (None, "narrator" if key == NARRATION else key))
    sayings = [saying for line in own for saying in sounds.sayings(line, phrase)]
    if sayings:
        start = min((start for start, end in sayings if end > tick), default=tick)
        return Running((start - tick) / TICK_RATE, listens=True) if start > tick else Done()
    # A line that has begun may still be with the voice, and raises no event when it sounds.
    speakers = (task.actor for task in ctx.queues.running.values() if task.action in ("speak", "together"))
    return Running(1 / TICK_RATE if any(actor not in lines for actor in speakers) else None, listens=True)
