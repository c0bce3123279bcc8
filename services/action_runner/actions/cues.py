"""Holds a task back until its cue: a word that is said, and then so many seconds."""

from collections.abc import Iterator

from msgspec import structs

from stickstage.formats.text import words
from stickstage.protocol.columns import TICK_RATE
from stickstage.protocol.records.sound import NARRATION
from stickstage.protocol.tables import SPEECH
from stickstage.protocol.tasks import Lane, Task, TaskCue, TaskStatus
from stickstage.protocol.world import World
from stickstage.services.action_runner.actions.base import ActionContext
from stickstage.services.action_runner.actions.outcomes import Running
from stickstage.services.action_runner.actions.speech import Speak
from stickstage.services.action_runner.state import sounds

NARRATOR = "narrator"


def until_cued(ctx: ActionContext) -> Running | None:
    """Returns None once the context's task may start, and it then has no cue any more."""
    task, tick = ctx.task, ctx.world.tick
    if task.cue is None:
        return None
    if task.cue.due is None:
        if task.cue.written.at_word and (wait := _until_said(ctx, task.cue)):
            return wait
        task.cue = structs.replace(task.cue, due=tick + round(task.cue.written.after * TICK_RATE))
    if task.cue.due is not None and tick < task.cue.due:
        return Running((task.cue.due - tick) / TICK_RATE)
    task.cue = None
    return None


def words_in(world: World, part: Task) -> list[str]:
    """What a task says aloud, word by word."""
    if part.action != "speak":
        return []
    subtitles = part.args.get("subtitles")
    return split(sounds.subtitled(world, subtitles.strip()).text if subtitles else part.args.get("text", ""))


def split(text: str) -> list[str]:
    return [text[first:after] for first, after in words.spans(text)]


def _until_said(ctx: ActionContext, cue: TaskCue) -> Running | None:
    """Waits for the next saying of the word. If its speakers have none left, the task has only come late."""
    tick, phrase, lines = ctx.world.tick, cue.written.at_word or "", ctx.board.records(SPEECH)
    spoken = (line for key, line in lines.items() if not line.thought and _may_say(cue, key))
    if starts := [start for line in spoken for start, end in sounds.sayings(line, phrase) if end > tick]:
        return Running((min(starts) - tick) / TICK_RATE) if min(starts) > tick else None
    coming = [(task, part) for task, part in _unspoken(ctx, cue) if words.find(phrase, words_in(ctx.world, part))]
    # A line that is with the voice, or is a part of a `together`, raises no event as it begins.
    is_imminent = any(task.status is TaskStatus.RUNNING and (lines or not part.awaits_word) for task, part in coming)
    return Running(1 / TICK_RATE if is_imminent else None, listens=True) if coming or not cue.speakers else None


def _may_say(cue: TaskCue, key_in_speech: str) -> bool:
    return not cue.speakers or (NARRATOR if key_in_speech == NARRATION else key_in_speech) in cue.speakers


def _unspoken(ctx: ActionContext, cue: TaskCue) -> Iterator[tuple[Task, Task]]:
    """The lines that have yet to begin and need not wait for the context's task, each after the task that it is in."""
    own = ctx.task
    for speaker in cue.speakers or list(ctx.queues.running):
        for task in ctx.queues.of(speaker):
            is_another_beats = own.lane is task.lane is Lane.BEAT and task.rank != own.rank
            is_behind = speaker == own.actor and task.id != own.id and task.lane >= own.lane
            if not (is_another_beats or is_behind):
                yield from ((task, part) for part in task.parts() if part is not own and _is_unspoken(ctx, part))


def _is_unspoken(ctx: ActionContext, part: Task) -> bool:
    if part.action != "speak" or part.status is TaskStatus.FINISHED:
        return False
    return part.status is not TaskStatus.RUNNING or ctx.within(part).memory(Speak.Memory).end is None
