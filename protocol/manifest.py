"""What a service tells the facade about itself. The facade schedules and routes by this alone."""

import inspect
from enum import StrEnum
from typing import Any

from msgspec import Struct

from stickstage.protocol.columns import Column, State
from stickstage.protocol.schemas import Schema, schema_of

EVERY_EVENT = "*"


class Phase(StrEnum):
    """The steps of a tick, in order. The services of one phase run side by side."""

    DIRECT = "direct"
    MOVE = "move"
    POSE = "pose"
    DRESS = "dress"
    DRAW = "draw"  # outside the lockstep: it sees the finished ticks that it asks for, and changes nothing


class Effect(StrEnum):
    """What an op changes. One that changes anything is carried out once, however often its request is sent."""

    NONE = "none"
    SERVICE = "service"  # only something of the service's own, such as a recording
    STAGE = "stage"  # it is applied between two ticks, and journalled


class Claim(Struct, frozen=True):
    """The sole right to write a column, for actors in these states."""

    column: Column
    states: tuple[State, ...] = tuple(State)


class Offer(Struct, frozen=True, omit_defaults=True):
    """An op, an action or an event: a line on what it means, and the JSON Schemas of its fields and its result.

    An action that `gives_way` leaves its name to a plugin's or a scene's own, which may well be older than it is.
    """

    about: str
    schema: Schema = {}
    result: Schema = {}
    effect: Effect = Effect.NONE
    gives_way: bool = False

    @classmethod
    def of(cls, fields: type[Struct], result: Any = None, effect: Effect = Effect.NONE) -> "Offer":
        """The struct's docstring is the line. An action's main argument is its first field, or its `main`."""
        about = " ".join(inspect.cleandoc(fields.__doc__ or "").split())
        schema = schema_of(fields)
        if main := getattr(fields, "main", None):
            schema["properties"] = {main: schema["properties"][main]} | schema["properties"]
        return cls(about, schema, {} if result is None else schema_of(result), effect)


Offers = dict[str, Offer | str]
"""By name. A bare line stands for an Offer that declares no fields."""


class Match(Struct, frozen=True):
    """Holds if `table` has a record whose `field` is text in which the regular expression is found, in any case.

    `field` may be a path, as in "narrator.voice". Without one, the record's key is tested.

        Match("cast", "figure", pattern="^ghost/")
    """

    table: str
    field: str = ""
    pattern: str = "."


class Manifest(Struct, frozen=True, kw_only=True):
    """A service's name, its place in the tick, all that it reads and writes, and what it offers to clients.

    Manifest(name="bell", phase=Phase.DRESS, reads=(ROOT,), events={"rang": "Someone is past x = 5"})
    """

    name: str
    phase: Phase
    required: bool = False  # whether a live stage holds its clock without it; one that plays a scene stops either way
    patience_s: float = 0.0  # how long any one answer may take, if that is longer than is usual

    reads: tuple[Column, ...] = ()  # besides those that it writes
    writes: tuple[Claim, ...] = ()
    inputs: tuple[Column, ...] = ()  # its columns that anyone may add to; they are cleared every tick
    reads_tables: tuple[str, ...] = ()
    optional_tables: tuple[str, ...] = ()  # read too, but empty while no service writes them
    writes_tables: tuple[str, ...] = ()

    # A service that last answered `busy=False` gets no tick until it hears one of these events, one of these
    # columns or tables is written, or one of its inputs is set.
    hears: tuple[str, ...] = ()
    wakes_on: tuple[Column, ...] = ()
    wakes_on_tables: tuple[str, ...] = ()

    # A private stack creates an `on_demand` service only when one of its ops is called, something wakes it, or one
    # of `starts_on` holds as actors are placed.
    on_demand: bool = False
    starts_on: tuple[Match, ...] = ()

    ops: Offers = {}
    actions: Offers = {}
    events: Offers = {}


def claims(*columns: Column, states: tuple[State, ...] = tuple(State)) -> tuple[Claim, ...]:
    return tuple(Claim(column, states) for column in columns)


def in_full(offer: Offer | str) -> Offer:
    return Offer(offer) if isinstance(offer, str) else offer
