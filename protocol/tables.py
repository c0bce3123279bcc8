"""State that is not a column: tables of records by key. These are the ones that more than one service uses."""

from dataclasses import dataclass
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from msgspec import Struct

from stickstage.protocol.codec import Floats
from stickstage.protocol.columns import TICK_RATE
from stickstage.protocol.errors import KeyPath
from stickstage.protocol.figure import Figure
from stickstage.protocol.manifest import Offer
from stickstage.protocol.scene.actors import Actor
from stickstage.protocol.scene.props import Prop
from stickstage.protocol.scene.script import Script
from stickstage.protocol.scene.settings import Settings, Transition
from stickstage.protocol.scene.terrain import Solid
from stickstage.protocol.scene.values import Point

T = TypeVar("T")

ONLY = ""
"""The key in a table that holds a single record."""


@dataclass(frozen=True)
class Table(Generic[T]):
    """A table's name on the bus, and the type of its records."""

    name: str
    record: type[T] | Any


Mode = Literal["edit", "direct", "play"]


class StageMode(Struct, frozen=True):
    """The mode, and whether the stage is `live`: it then has no end, and clients may yet send actions."""

    mode: Mode = "edit"
    live: bool = False


class Word(NamedTuple):
    """It is `text[first:after]` of its line, and is said from `start` to `end` ticks after the line's start."""

    first: int
    after: int
    start: int
    end: int


class Phoneme(NamedTuple):
    """A `sound` in IPA, heard from `start` to `end` ticks after its line's start. A vowel's `stress` is from 0 to 1."""

    sound: str
    start: float
    end: float
    stress: float = 0.0


class Speech(Struct, frozen=True, cache_hash=True):
    """A line, spoken from tick `start` until just before tick `end`.

    One that is `heard` has its `words` and `phonemes` timed, and a byte of `loudness` for each tick.
    """

    text: str
    start: int
    end: int
    thought: bool = False
    words: tuple[Word, ...] = ()
    phonemes: tuple[Phoneme, ...] = ()
    loudness: bytes = b""
    heard: bool = False
    path: KeyPath = ()


class Reel(Struct, frozen=True, kw_only=True):
    """Where a scene stands in its film. `loop_ticks` is 0 unless it is a loop, whose length has been found.

    `stops_at` is the tick before which a `duration`, the scene's or the film's, ends it, whatever is going on. A scene
    is `open_ended` if nothing but its own work will end it. `transition` is the one into it, and it fades out over
    `fade_out_ticks` from `fades_out_at`.
    """

    number: int = 0  # from 0
    first_tick: int = 0
    is_last: bool = True
    transition: Transition = Transition("cut")
    fades_out_at: int | None = None
    fade_out_ticks: int = 1
    loop_ticks: int = 0
    stops_at: int | None = None
    open_ended: bool = True

    def light(self, tick: float) -> float:
        """From 0, for a picture that has faded away, to 1."""
        rising = self.arrival(tick) if self.transition.type == "fade" else 1.0
        falling = 1.0 if self.fades_out_at is None else 1 - (tick - self.fades_out_at) / self.fade_out_ticks
        return max(0.0, min(rising, falling, 1.0))

    def arrival(self, tick: float) -> float:
        """From 0 to 1, as the transition into the scene goes on."""
        ticks = ticks_in_a_scene(self.transition)
        return max(0.0, min(tick / ticks, 1.0)) if ticks else 1.0


def ticks_in_a_scene(transition: Transition) -> int:
    """How many of the later scene's ticks a transition takes. A fade takes as many of the earlier one's."""
    return round(transition.duration * TICK_RATE * {"cut": 0.0, "fade": 0.5}.get(transition.type, 1.0))


class Camera(Struct, frozen=True):
    """The part of the stage, in metres, that a picture of the scene's own proportions shows."""

    centre: Point
    size: tuple[float, float]


Waypoint = tuple[float, float, float, float]
"""A root's x and y, how far a leap to it peaks above its higher end (0 if it is walked to), and its depth."""

# The facade's.
SETTINGS: Table[Settings] = Table("settings", Settings)
TERRAIN: Table[list[Solid]] = Table("terrain", list[Solid])
SCRIPT: Table[Script] = Table("script", Script)
CAST: Table[Actor] = Table("cast", Actor)  # by name
PROPS: Table[Prop] = Table("props", Prop)  # by name
ASSETS: Table[bytes] = Table("assets", bytes)  # by the name they were uploaded under
EVENTS: Table[str] = Table("events", str)  # what each event that any service can raise means, by name
ACTIONS: Table[Offer] = Table("actions", Offer)  # every action that any service offers, by name
STAGE_MODE: Table[StageMode] = Table("standing", StageMode)
REEL: Table[Reel] = Table("reel", Reel)
# The tick of the latest. A cache whose contents depend on its history, as a physics space's do, is rebuilt with each.
CHECKPOINT: Table[int] = Table("checkpoint", int)

# The action runner's.
ROUTES: Table[list[Waypoint]] = Table("routes", list[Waypoint])  # by actor, from where it was when it last planned
SPEECH: Table[Speech] = Table("speech", Speech)  # by speaker
CAMERA: Table[Camera] = Table("camera", Camera)
# By name, props at the size that they have been given since. A service that reads this finds them in PROPS too.
RESIZED: Table[Prop] = Table("resized", Prop)

# The ragdoll's: a row for each of PROPS, in its order, with the x, y and angle of the middle, and then their rates.
PROP_STATES: Table[Floats] = Table("prop_states", Floats)

# The rig's.
FIGURES: Table[Figure] = Table("figures", Figure)  # by Actor.figure
