"""The actors' queues."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable

from msgspec import Struct

from stickstage.protocol.tables import Table
from stickstage.protocol.tasks import Lane, Task, TaskStatus


class LoopSample(Struct, frozen=True):
    """When a rule last fired with the stage in one arrangement, and how often in a row the queues were no shorter."""

    tick: int
    queued: dict[str, int]
    repeats: int


class RunnerState(Struct, kw_only=True):
    """What the runner remembers besides its tasks."""

    tasks_made: int = 0
    firings: int = 0  # the occasions on which tasks have been put in front
    recast: bool = False  # the cast has changed since the last tick
    last_authored_tick: int = 0  # when a task that no rule made was last running
    sightings: dict[str, LoopSample] = {}  # since then, by the digest of the rule and the arrangement
    signals: dict[str, int] = {}  # how often each has been raised
    signals_taken: dict[str, dict[str, int]] = {}  # and for each actor, how many of those it has had

    def raise_signal(self, signal: str) -> None:
        self.signals[signal] = self.signals.get(signal, 0) + 1

    def take_signal(self, actor: str, signal: str) -> bool:
        """Whether the signal has been raised since that actor last took it."""
        taken, raised = self.signals_taken.setdefault(actor, {}), self.signals.get(signal, 0)
        is_new = raised > taken.get(signal, 0)
        taken[signal] = raised
        return is_new


RUNNER_STATE: Table[RunnerState] = Table("ledger", RunnerState)


class Queues:
    """An index of the unfinished tasks."""

    def __init__(self, tasks: Iterable[Task]) -> None:
        self.running: dict[str, Task] = {}
        self.count = 0
        self._lanes: dict[str, list[deque[Task]]] = defaultdict(lambda: [deque() for _ in Lane])
        self._beats: dict[int, Counter[str]] = {}  # in order, with how many tasks each actor has left in it
        self.put_behind(sorted(tasks, key=lambda task: (task.rank, task.id)))

    def front(self, actor: str) -> Task | None:
        """What the actor should be doing now."""
        reactive, beats, own = self._lanes[actor]
        due = beats if beats and beats[0].rank == self.beat else None
        return next((lane[0] for lane in (reactive, due, own) if lane), None)

    def of(self, actor: str) -> list[Task]:
        return [task for lane in self._lanes[actor] for task in lane]

    def after(self, task: Task) -> Task | None:
        """What its actor will turn to as soon as that task ends, if it is a queue's own and not a part of one."""
        tasks, beats = self.of(task.actor), list(self._beats)
        if not any(own is task for own in tasks):
            return None
        ends_beat = task.lane is Lane.BEAT and self._beats[task.rank].total() == 1
        due = beats[1:2] if ends_beat else beats[:1]
        later = (own for own in tasks if own is not task and (own.lane is not Lane.BEAT or own.rank in due))
        return None if (following := next(later, None)) is None or following.cue else following

    def size(self, actor: str) -> int:
        return sum(map(len, self._lanes[actor]))

    @property
    def beat(self) -> int | None:
        return next(iter(self._beats), None)

    def actors(self) -> list[str]:
        """Every performer who has had a queue."""
        return list(self._lanes)

    def actors_in_beat(self) -> list[str]:
        return sorted(next(iter(self._beats.values()), ()), key=lambda actor: self._lanes[actor][Lane.BEAT][0].id)

    def put_behind(self, tasks: list[Task]) -> None:
        for task in tasks:
            self._lanes[task.actor][task.lane].append(task)
            self._note(task, 1)
            if task.status is TaskStatus.RUNNING:
                self.running[task.actor] = task

    def put_in_front(self, tasks: list[Task]) -> None:
        for task in reversed(tasks):
            self._lanes[task.actor][task.lane].appendleft(task)
            self._note(task, 1)

    def remove(self, task: Task) -> None:
        self._lanes[task.actor][task.lane].remove(task)
        self._note(task, -1)

    def close(self, actor: str) -> list[Task]:
        """Removes all of an actor's tasks, and returns them."""
        tasks = self.of(actor)
        for task in tasks:
            self.remove(task)
        del self._lanes[actor]
        self.running.pop(actor, None)
        return tasks

    def _note(self, task: Task, change: int) -> None:
        self.count += change
        if task.lane is Lane.BEAT:
            actors = self._beats.setdefault(task.rank, Counter())
            actors[task.actor] += change
            if not actors[task.actor]:
                del actors[task.actor]
            if not actors:
                del self._beats[task.rank]
