"""The arguments and results of the ops that every stage has. Each docstring is what `describe` says of the op."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from stickstage.protocol import limits
from stickstage.protocol.columns import TICK_RATE
from stickstage.protocol.film_time import DECIMALS
from stickstage.protocol.manifest import Offer
from stickstage.protocol.scene.actors import ActorEntry
from stickstage.protocol.scene.settings import Settings
from stickstage.protocol.scene.values import Position
from stickstage.protocol.tables import Mode

Clock = Literal["realtime", "manual"]
MarkerName = Literal["torso", "head", "left_hand", "right_hand", "left_foot", "right_foot"]


class GetStatus(Struct, frozen=True):
    """The mode, the tick, the actors and the services. It is answered even while the clock holds."""


class ServiceStatus(Struct, frozen=True):
    """`alive` is whether it is taking part. If not, `problem` says why."""

    name: str
    pid: int | None
    alive: bool
    required: bool
    problem: str | None = None


class StageStatus(Struct, frozen=True, kw_only=True):
    """`tick` is the number of the latest. `waiting_for` names the services for which the clock holds.

    `cannot_save` says why the journal cannot be written. The clock holds for that too, and changes are refused.
    `compiling` names the services that will join when they have compiled their code, as on a first run.
    """

    mode: Mode
    tick: int
    actors: list[str]
    services: list[ServiceStatus]
    clock: Clock
    paused: bool
    waiting_for: list[str]
    cannot_save: str | None = None
    compiling: list[str] = []


class Describe(Struct, frozen=True):
    """Every op, action and event with its schema, those of plugins included."""


class Description(Struct, frozen=True):
    ops: dict[str, Offer]
    actions: dict[str, Offer]
    events: dict[str, Offer]


class Upload(Struct, frozen=True):
    """Takes a piece of a file. Once the `last` is in, scenes and actors may name it."""

    name: Annotated[str, Meta(min_length=1, max_length=1024)]
    data: bytes
    offset: int = 0
    last: bool = True


class Load(Struct, frozen=True):
    """Replaces the stage with a scene, given as the document, and goes to edit. `size` replaces the scene's own.
    Of a film, a live stage takes the scene of that `number`. One that is to be played only `in_part` may be of any
    length.
    """

    scene: Any
    size: Any = None
    number: Annotated[int, Meta(ge=1)] | None = None
    in_part: bool = False


class Loaded(Struct, frozen=True):
    """`trace_header` is the first line of the scene's trace."""

    settings: Settings
    trace_header: str


class Save(Struct, frozen=True):
    """The stage as a scene: as it was when play began, with the actors that it has now."""


class Spawn(ActorEntry, frozen=True, kw_only=True):
    """Adds an actor. It takes `name` and any key that an actor has in a scene file."""

    name: str
    if_exists: Literal["error", "keep"] = "error"


class Spawned(Struct, frozen=True):
    """`created` is false for one that was kept. `ids` are those of its `do`."""

    name: str
    created: bool
    ids: list[int] = []


class UpdateActor(ActorEntry, frozen=True, kw_only=True):
    """Changes the keys that are given, and null restores a default. `do` replaces the actor's queue."""

    name: str


class Remove(Struct, frozen=True):
    """Takes an actor off the stage. Its actions are cancelled, and those aimed at it fail as `target_gone`."""

    name: str


class SetMode(Struct, frozen=True):
    """Goes to edit, direct or play. Play is answered once tick 0 has run, and leaving it rewinds the stage."""

    mode: Mode


class SetMarker(Struct, frozen=True):
    """Poses an actor in edit or direct, by moving a marker to `at`, in stage metres. `lean` is in degrees forward."""

    actor: str
    marker: MarkerName
    at: Position | None = None
    lean: Annotated[float, Meta(ge=-180, le=180)] | None = None


class Pause(Struct, frozen=True):
    """Stops the clock without rewinding. `step` then moves it by hand."""


class Resume(Struct, frozen=True):
    """Lets a paused clock run again."""


class Step(Struct, frozen=True):
    """Runs so many ticks of a manual or paused clock, and is answered when they have run."""

    ticks: Annotated[int, Meta(ge=0, le=limits.RENDER_SECONDS * TICK_RATE)] = 1


class Stepped(Struct, frozen=True):
    tick: int


class GetFrame(Struct, frozen=True):
    """The current line of the trace."""


class Subscribe(Struct, frozen=True):
    """Sends events to this socket from now on, or from after the one numbered `since`."""

    since: Annotated[int, Meta(ge=0)] | None = None


class Subscribed(Struct, frozen=True):
    """The next event follows number `seq`. Numbers start again only on a stage with another `stage` id."""

    seq: int
    stage: str


class Unsubscribe(Struct, frozen=True):
    """Sends no more events."""


class Act(Struct, frozen=True):
    """Gives an actor actions: behind its queue, `now` (what they interrupt resumes), or to `replace` its queue."""

    actor: str
    do: Any
    when: Literal["queue", "now", "replace"] = "queue"


class Cancel(Struct, frozen=True):
    """Drops some of an actor's actions, or all. The result leaves out those that had already ended."""

    actor: str
    ids: list[int] | None = None


class GetQueue(Struct, frozen=True):
    """An actor's unfinished actions, in the order of their precedence."""

    actor: str


class Queued(Struct, frozen=True, kw_only=True):
    """`beat` is the number of the script's beat that it belongs to."""

    id: int
    action: str
    args: dict[str, Any]
    status: Literal["pending", "running", "paused"]
    reactive: bool
    beat: int | None


class SetRules(Struct, frozen=True):
    """Replaces the rules, which are written as in a scene file."""

    rules: Any = None


class SaveScript(Struct, frozen=True):
    """The queues and the rules in these `tables`, for a scene with these actors and props. `save` asks for it."""

    tables: dict[str, dict[str, Any]]
    actors: list[str]
    props: list[str]


class SavedScript(Struct, frozen=True):
    """As a scene file has them. `own` has the `do` of each actor who has one."""

    own: dict[str, list[Any]] = {}
    beats: list[dict[str, list[Any]]] = []
    rules: list[Any] = []


class Run(Struct, frozen=True):
    """Plays at most `ticks`, as fast as it can. Fewer run if the scene ends or the client is due an answer, or
    once the film can be drawn `until` so many seconds.
    """

    ticks: Annotated[int, Meta(ge=1)]
    trace: bool = False
    until: float | None = None


class Ran(Struct, frozen=True):
    """`ticks` have run since the scene was loaded. `progress`, from 0 to 1, is an estimate. They make so many `seconds`
    of film, which slow motion lengthens, and the film shows the last of them at `latest`.
    """

    ticks: int
    ended: bool
    progress: float
    trace: bytes = b""
    seconds: float = 0.0
    latest: float = 0.0

    def reaches(self, until: float | None) -> bool:
        """Whether the film can be drawn up to that time."""
        return until is not None and self.ticks > 0 and round((self.latest - until) * TICK_RATE, DECIMALS) >= 0


class Replay(Struct, frozen=True):
    """Goes to the start of the journal that the stack was started with, for `run` to play."""
