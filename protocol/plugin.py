"""The plugin contract: what an entry point in the group `stickstage.services` must name."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar, Literal, NoReturn, Protocol

from stickstage.protocol.bus import Answer, Changes
from stickstage.protocol.client.ops import Clock
from stickstage.protocol.errors import InputError
from stickstage.protocol.manifest import Manifest
from stickstage.protocol.world import World

ENTRY_POINT_GROUP = "stickstage.services"

IfDamaged = Literal["exit", "wait", "salvage", "fresh"]
"""What a live stage does about a damaged journal: ends, stays up to refuse every request, goes on with what is left, or
starts empty. The last two set the damaged files aside."""


@dataclass(frozen=True)
class StackConfig:
    """Where a stack's processes meet, which services the facade expects, and what kind of stage it is.

    One with a `journal`, which is a folder, is live. Any other plays scenes for one client, or plays back `replay`.
    A `fresh` one sets aside the journal that it finds, and starts empty.
    """

    bus: str
    clients: str = ""
    services: tuple[str, ...] = ()
    journal: Path | None = None
    clock: Clock = "realtime"
    secret: str = field(default="", repr=False)
    replay: Path | None = None
    fresh: bool = False
    if_damaged: IfDamaged = "exit"
    lazy: bool = False  # an `on_demand` service is created only when it is first sent something
    expected_ops: tuple[str, ...] = ()  # but one that offers any of these is created at once, to load meanwhile


class Heartbeat(Protocol):
    """Says that a process has not hung. It counts as healthy only while it is `in_touch` with an open stage."""

    def __call__(self, *, in_touch: bool = True) -> None: ...


class Service(ABC):
    """Base of every service; docs/plugins.md has an example. What it keeps must be a cache that `world` can rebuild.

    It raises InputError for what the user got wrong. Any other exception is reported as its own fault.
    """

    manifest: ClassVar[Manifest]
    # Modules with kernels that it imports only when a scene needs them. A live stage loads them as it starts.
    late_imports: ClassVar[tuple[str, ...]] = ()

    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch  # a private folder that is removed with the stack

    def prepare(self, world: World) -> Changes:
        """Checks `world.arrivals`, who are the whole cast when a scene is loaded, and gives their rows first values."""
        return Changes()

    @abstractmethod
    def tick(self, world: World) -> Changes:
        """Does the service's share of one tick, `world.seconds` after the last."""

    def call(self, op: str, args: dict[str, Any], world: World) -> Answer:
        """Carries out one of the manifest's ops."""
        raise InputError(f'{self.manifest.name} has no op "{op}"')


class Hub(ABC):
    """The one plugin that the others connect to."""

    @abstractmethod
    def serve(self, config: StackConfig, heartbeat: Heartbeat) -> NoReturn:
        """Runs until the process is ended, and calls `heartbeat` at least every second while all is well."""
