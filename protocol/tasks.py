"""The action runner's tables that others read: actions in queues, rules, and errands for plugins."""

from collections.abc import Iterator
from enum import IntEnum
from typing import Any, Literal

from msgspec import Struct

from stickstage.protocol.bus import Event
from stickstage.protocol.columns import TICK_RATE
from stickstage.protocol.errors import KeyPath
from stickstage.protocol.scene.script import Cue
from stickstage.protocol.tables import Table
from stickstage.protocol.world import World

ERRAND_ENDED = "errand_ended"
"""The event with which a plugin ends one of its actions. Any service that offers actions may raise it."""

Role = Literal["actor", "prop", "narrator", "camera", "sound"]
"""What kind of performer a task is for. An action that is not for actors is offered as "camera.pan", and so on."""

CREW: tuple[Role, ...] = ("narrator", "camera", "sound")  # on every stage, under these names


class Lane(IntEnum):
    """The three parts of a performer's queue, in order of precedence."""

    REACTIVE = 0  # put in front by a rule
    BEAT = 1  # from the script
    OWN = 2  # from the actor's `do`, or a client


class TaskStatus(IntEnum):
    PENDING = 0
    RUNNING = 1
    PAUSED = 2
    FINISHED = 3  # only a child task, since any other is removed when it ends


class TaskCue(Struct, frozen=True, kw_only=True):
    """What a task waits for before it starts. Its word is said by one of the `speakers`, or with none, by anybody."""

    written: Cue
    path: KeyPath = ()
    speakers: tuple[str, ...] = ()
    due: int | None = None  # the tick, once its turn and any word have come


class Task(Struct, kw_only=True):
    """An action that has been given to a performer, and how far it has got."""

    id: int
    actor: str
    action: str
    args: dict[str, Any]
    path: KeyPath
    lane: Lane
    role: Role = "actor"
    kind: str = ""  # "gesture" or "plugin", which its name may not tell; for a `together`, each part's, with commas
    rank: int = 0  # orders a lane: a beat's number, or for what was put in front, the negated number of that occasion
    sent: bool = False  # by a client; then it is not reactive, even in that lane
    mentions: tuple[str, ...] = ()  # the actors and props that it names
    status: TaskStatus = TaskStatus.PENDING
    since: int = 0  # the tick at which it last started or resumed
    ran: int = 0  # the ticks that it had run for before that
    idle: bool = False  # it goes on only until its beat ends, and so does not keep that beat going
    memory: Any = None  # the action's own struct, which arrives from the bus as a map
    children: dict[str, "Task"] = {}  # the tasks that it is made of, which share its id and raise no events
    cue: TaskCue | None = None  # until it has come
    part_cues: tuple[TaskCue | None, ...] = ()  # for a `together`: each part's, if any has one

    @property
    def awaits_word(self) -> bool:
        return bool(self.cue and self.cue.written.at_word and self.cue.due is None)

    @property
    def reactive(self) -> bool:
        return self.lane is Lane.REACTIVE and not self.sent

    @property
    def offer(self) -> str:
        """The name under which its action is offered."""
        return self.action if self.role == "actor" else f"{self.role}.{self.action}"

    def written(self) -> Any:
        """As a scene file gives it."""
        args = self.args | (self.cue.written.arguments() if self.cue else {})
        if self.part_cues:
            args["actions"] = [part.written() for part in self.parts()]
        return {self.action: args} if args else self.action

    def parts(self) -> list["Task"]:
        """The child tasks of a `together`, finished or not, in its order. Any other task is its own only part."""
        if self.action != "together":
            return [self]
        if self.children:
            return list(self.children.values())
        written = zip(self.args["actions"], self.kind.split(","), strict=True)  # each is a map of one name
        parts = [self.new_child(name, args, kind) for action, kind in written for name, args in action.items()]
        for part, cue in zip(parts, self.part_cues, strict=False):
            part.cue = cue
        return parts

    def start(self, tick: int) -> None:
        """Starts or resumes its clock."""
        self.status, self.since = TaskStatus.RUNNING, tick

    def pause(self, tick: int) -> None:
        self.status, self.ran = TaskStatus.PAUSED, self.ran + tick - self.since

    def new_child(self, action: str, args: dict[str, Any], kind: str = "") -> "Task":
        """A pending task for the same performer, from the same place in the scene."""
        return Task(
            id=self.id,
            actor=self.actor,
            action=action,
            args=args,
            path=self.path,
            lane=self.lane,
            role=self.role,
            kind=kind,
        )


class Rule(Struct, frozen=True, kw_only=True):
    """A rule with its names resolved. `do` holds a pattern for each task that it makes."""

    written: Any
    when: dict[str, Any]
    do: list[Task]
    mentions: tuple[str, ...]
    once: bool
    cooldown: float
    path: KeyPath


class Errand(Struct, frozen=True):
    """A plugin's action, for as long as an actor is doing it. Were it never paused, it began at tick `start`."""

    id: int
    actor: str
    action: str
    args: dict[str, Any]
    start: int

    def elapsed(self, world: World) -> float:
        return (world.tick - self.start) / TICK_RATE

    def done(self) -> Event:
        """The event that ends the action."""
        return {"event": ERRAND_ENDED, "actor": self.actor, "id": self.id}

    def failed(self, reason: str, detail: str) -> Event:
        """The event that fails the action. `reason` is a word for programs, and `detail` a sentence for people."""
        return self.done() | {"reason": reason, "detail": detail}


TASKS: Table[Task] = Table("tasks", Task)  # by id; a task that has ended is removed
RULES: Table[list[Rule]] = Table("rules", list[Rule])
ERRANDS: Table[Errand] = Table("errands", Errand)  # by actor


def errands(world: World, action: str) -> Iterator[Errand]:
    """An errand for each actor who is now doing that action, in the order of their names.

    The service must read ERRANDS, and is woken whenever that changes.
    """
    return (errand for _, errand in sorted(world.records(ERRANDS).items()) if errand.action == action)
