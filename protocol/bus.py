"""The messages between the facade and the services. Each is one msgpack map, told apart by its `type`.

A service says Hello whenever it has heard nothing for a while. Otherwise the facade speaks first: Prepare and Tick are
answered with Changes, Call with Answer, and any of them with Failure. An empty message only shows that the facade is
still there and knows the service, and is not answered.
"""

import math
from typing import Any

from msgspec import Struct

from stickstage.protocol.codec import Floats
from stickstage.protocol.columns import Facing, State
from stickstage.protocol.errors import Problem
from stickstage.protocol.manifest import Manifest
from stickstage.protocol.scene.actors import Actor

BUS_VERSION = 2

PING = b""
PING_S = 0.2  # the facade lets no service go longer than this without a message
HELLO_S = 0.5

Event = dict[str, Any]
"""Holds its name under "event", and under "actor" whom it happened to."""

Records = dict[str, dict[str, Any]]
"""Records by table and key. None removes one."""


class Update(Struct, kw_only=True):
    """What has changed since the service last heard.

    With `names`, the actors by row, it holds every column and starts the world afresh; but if it is a `recast`, the
    tables stay. `tick + offset` counts the ticks since the service began to watch, which a rewind does not set back.
    """

    tick: int
    offset: int = 0
    names: list[str] | None = None
    recast: bool = False
    columns: dict[str, Floats] = {}
    records: Records = {}
    events: list[Event] = []


class Prepare(Struct, tag="prepare"):
    """A scene has been loaded, or the cast has changed. Phases are prepared last to first: the rig measures whom
    locomotion then places.

    `arrivals` are those who are to be placed, or None for the whole cast. Only their rows are taken from the answer.
    """

    update: Update
    arrivals: dict[str, Actor] | None = None


class Tick(Struct, tag="tick"):
    """`seconds` have passed: a sixtieth, or none when the world is only to be solved as it stands."""

    update: Update
    seconds: float


class Call(Struct, tag="call"):
    """A client asks for one of the service's ops."""

    update: Update
    op: str
    args: dict[str, Any]


class Hello(Struct, tag="hello"):
    manifest: Manifest
    pid: int
    version: int = BUS_VERSION


class Compiling(Struct, tag="compiling"):
    """Said in place of Hello, and as often, by a service that cannot join until it has compiled its code."""

    service: str


class SetState(Struct, frozen=True, tag="state"):
    actor: str
    state: State


class SetFacing(Struct, frozen=True, tag="facing"):
    actor: str
    facing: Facing


class Changes(Struct, kw_only=True, tag="changes"):
    """A service's share of a tick. Of each column, the facade takes the rows that the service has claimed."""

    columns: dict[str, Floats] = {}
    inputs: dict[str, Floats] = {}
    records: Records = {}
    events: list[Event] = []
    asks: list[SetState | SetFacing] = []  # granted or not when the phase ends
    warnings: list[Problem] = []
    busy: bool = True  # it wants the next tick, whatever happens
    done: int = 0  # pieces of work finished so far
    left: int = 0  # and unfinished; a scene ends once no service has any


class Watch(Struct, frozen=True):
    """The moments that a service draws, in the film's ticks: `first`, then one `every` so many, `count` times or
    for ever. In slow motion it is sent every tick, from which it can keep a FilmClock.
    """

    first: float
    every: float
    count: int | None = None

    def moment(self, index: int) -> float:
        """Rounded, so that a moment which is meant to fall on a tick does."""
        return round(self.first + index * self.every, 6)

    def needs(self, tick: float) -> bool:
        """A moment between two ticks needs both."""
        if self.count == 0:
            return False
        below = math.floor((tick - self.first) / self.every)
        last = math.inf if self.count is None else self.count - 1
        return any(abs(self.moment(int(min(max(i, 0), last))) - tick) < 1 for i in (below, below + 1))


NO_WATCH = Watch(0, 1, 0)


class Forward(Struct, frozen=True):
    """Another service's op, whose answer the client is to get."""

    op: str
    args: dict[str, Any]


class Answer(Struct, tag="answer"):
    """`changes` is for an op whose effect is on the stage. `watch` replaces the service's schedule of ticks to draw."""

    result: Any = None
    changes: Changes | None = None
    forward: Forward | None = None
    watch: Watch | None = None
    warnings: list[Problem] = []


class Failure(Struct, tag="failure"):
    problem: Problem


ToService = Prepare | Tick | Call
FromService = Hello | Compiling | Changes | Answer | Failure
