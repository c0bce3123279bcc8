"""Finds, as a scene is read, who is to say each word on which an action starts. It is an error if nobody will."""

from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

from msgspec import structs

from stickstage.formats.text import words
from stickstage.protocol.errors import ErrorList, InputError, KeyPath, unknown
from stickstage.protocol.tasks import Lane, Task, TaskCue
from stickstage.protocol.world import World
from stickstage.services.action_runner.actions.cues import NARRATOR, split, words_in
from stickstage.services.action_runner.state import sounds


class _Line(NamedTuple):
    task: Task
    part: int  # its place in a `together`
    words: list[str]


def find_speakers(world: World, tasks: list[Task]) -> None:
    """Gives each cue that has a word its speakers. `tasks` are all of a scene's, with its rules' patterns."""
    lines, errors = _Lines(world, tasks), dict[KeyPath, InputError]()

    def with_speakers(cue: TaskCue | None, task: Task, part: int | None) -> TaskCue | None:
        if cue is None or not cue.written.at_word:
            return cue
        try:
            return structs.replace(cue, speakers=lines.speakers_of(cue.written.at_word, task, part))
        except InputError as error:
            errors[cue.path] = InputError(error.cause, cue.path)
            return cue

    for task in tasks:
        task.cue = with_speakers(task.cue, task, None)
        task.part_cues = tuple(with_speakers(cue, task, part) for part, cue in enumerate(task.part_cues))
    found = ErrorList()
    for error in errors.values():
        found.add(error)
    found.raise_any()


class _Lines:
    """All that a scene says."""

    def __init__(self, world: World, tasks: list[Task]) -> None:
        self._world, self._tasks = world, tasks

    def speakers_of(self, phrase: str, cued: Task, part: int | None) -> tuple[str, ...]:
        """The narrator, if that says it, or else the actors who do. None are named if only an event can tell who."""
        if words.find(phrase, self._recording):
            return (NARRATOR,)
        is_in_beat = cued.lane is Lane.BEAT
        in_reach = [*self._by_beat[cued.rank], *self._by_beat[None]] if is_in_beat else self._all
        saying = [line for line in in_reach if words.find(phrase, line.words)]
        heard = {line.task.actor for line in saying if _can_be_heard(line, cued, part)}
        if heard:
            is_open = any(name.startswith("$") for name in heard)
            return (NARRATOR,) if NARRATOR in heard else () if is_open else tuple(sorted(heard))
        if saying:
            raise InputError(f'{cued.actor} says "{phrase}" in turn with this action; put the two in a `together`')
        if is_in_beat and (other := next((line for line in self._all if words.find(phrase, line.words)), None)):
            raise InputError(f'"{phrase}" is not said in this beat, but in beat {other.task.rank + 1}')
        said = [words.comparable(word) for line in in_reach for word in line.words]
        known = list(dict.fromkeys(filter(None, [*said, *map(words.comparable, self._recording)])))
        if not known:
            raise InputError(f'nothing is said here, so "{phrase}" never comes; give the narrator a line with it')
        guess = unknown("word", phrase, known).partition("; did you mean")
        raise InputError(f'the narration does not say "{phrase}"{guess[1]}{guess[2]}')

    @cached_property
    def _recording(self) -> list[str]:
        return split(line.text) if (line := sounds.narration(self._world)) else []

    @cached_property
    def _all(self) -> list[_Line]:
        parts = ((task, place, part) for task in self._tasks for place, part in enumerate(task.parts()))
        return [_Line(task, place, said) for task, place, part in parts if (said := words_in(self._world, part))]

    @cached_property
    def _by_beat(self) -> dict[int | None, list[_Line]]:
        """Under None are those that may be said at any time."""
        lines = defaultdict(list)
        for line in self._all:
            lines[line.task.rank if line.task.lane is Lane.BEAT else None].append(line)
        return lines


def _can_be_heard(line: _Line, cued: Task, part: int | None) -> bool:
    """Whether it can be said while that task, or that part of it, waits. One performer does one task at a time."""
    if line.task is cued:
        return part is not None and part != line.part
    return line.task.actor != cued.actor or line.task.lane < cued.lane
