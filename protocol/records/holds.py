"""What the action runner has hands meet, and what follows from that for props and fallen bodies.

Places are in stage metres, with z towards the viewer. Hands are numbered from the left, which is 0.
"""

from typing import Literal

from msgspec import Struct

from stickstage.protocol.columns import TICK_RATE
from stickstage.protocol.records.solids import Vector
from stickstage.protocol.scene.values import Point
from stickstage.protocol.schemas import Color
from stickstage.protocol.tables import Table

NONE: Vector = (0.0, 0.0, 0.0)
TIPPING_S = 0.5  # that a vessel takes to tip, and to come upright again
DRIES_S = 10.0  # after which nothing is left of what it has poured
RAISING_S = 0.5  # and the near end of a towed prop to rise, and to come down


class AtPlace(Struct, frozen=True, tag=True):
    """A place at which the `other`, a prop, is or will be. Two hands are `span` apart there, one to each side."""

    other: str
    place: Vector
    span: float = 0.0


class OnProp(Struct, frozen=True, tag=True):
    """A point that goes with a prop, in metres from its middle while it is upright. `span` is as above."""

    other: str
    point: Point
    span: float = 0.0


class OnBody(Struct, frozen=True, tag=True):
    """The skin of another actor, a `share` of the way along its spine or the limb on that `side`.

    It is on the side of the part that faces `towards`, or with no such direction, round the part. The
    last two parts are a creature's.
    """

    other: str
    part: Literal["spine", "arm", "leg", "neck", "head"]
    share: float
    side: int = 0
    towards: Vector = NONE


class Clasp(Struct, frozen=True, tag=True):
    """The palm of another actor's `hand`, which comes half way. Two that `hang` meet as low as both reach."""

    other: str
    hand: int
    hang: bool = False


class AtMouth(Struct, frozen=True, tag=True):
    """Wherever brings the `other`, a prop in that hand, to the mouth: at the point so far `up` from its middle."""

    other: str
    up: float


Handhold = AtPlace | OnProp | OnBody | Clasp | AtMouth


class Hold(Struct, frozen=True, kw_only=True):
    """A palm leaves the path that gait and clips give it at tick `start`, and is at its `target` from tick `end`.

    It goes back over `release_s`, from the tick `until` or from when the record is removed.
    """

    target: Handhold
    start: int
    end: int
    until: int | None = None
    release_s: float = 0.3

    def lasts_at(self, tick: int) -> bool:
        return self.until is None or tick < self.until


class Reach(Struct, frozen=True, kw_only=True):
    """How far a palm is off its own path, for a hold or after one.

    `shift` moves the palm, and `fingers` is the way that they are turned, as long as that has weight. When the hold
    last changed, at tick `since`, they were `shift_left` and `fingers_left`, which fade over `fade_s`.
    """

    timing: tuple[int, int] | None = None  # the start and the end of the hold, if there is one
    short_by: float = 0.0  # the metres from the palm to its target
    shift: Vector = NONE
    fingers: Vector = NONE
    since: int = 0
    fade_s: float = 0.0
    release_s: float = 0.0
    shift_left: Vector = NONE
    fingers_left: Vector = NONE


class Tow(Struct, frozen=True, kw_only=True):
    """A prop that slides after the actor who drags it, with its middle `offset` metres in x from that one's root.

    Its near end is raised by the angle `tip` from tick `since`, and comes down from `until`.
    """

    hauler: str
    offset: float
    tip: float
    since: int
    until: int | None = None

    def raised_at(self, tick: int) -> float:
        """From 0 to 1."""
        return swell(tick, self.since, self.until, RAISING_S)


class Tie(Struct, frozen=True):
    """The joint at which a ragdoll's `segment` begins is drawn to a point."""

    segment: int
    to: Point


class Tether(Struct, frozen=True, kw_only=True):
    """A ragdoll that its `holder` drags or carries by its `ties`, or has let go. It neither gets up nor strikes.

    It is shown turned out of the plane of physics by `turn`, about the upright through its hip. One that `rests` was
    lying of its own accord, and so keeps its tether until it has something to get up for.
    """

    holder: str
    ties: tuple[Tie, ...]
    turn: float = 0.0
    rests: bool = False


class Pour(Struct, frozen=True, kw_only=True):
    """A held `vessel` is tipped to `angle` from tick `since`, and comes upright from `until`.

    While it is fully tipped, a stream falls from `spout` to `landing`. If that is the ground, it `pools` there.
    """

    vessel: str
    angle: float
    since: int
    until: int
    spout: Point
    landing: Point
    depth: float
    color: Color
    pools: bool


# The action runner's.
HOLDS: Table[tuple[Hold | None, Hold | None]] = Table("holds", tuple[Hold | None, Hold | None])  # by actor
TOWS: Table[Tow] = Table("tows", Tow)  # by prop
TETHERS: Table[Tether] = Table("tethers", Tether)  # by the actor who is down
POURS: Table[Pour] = Table("pours", Pour)  # by the vessel and the tick, for as long as anything of it is seen
PORTIONS: Table[float] = Table("portions", float)  # by prop: the share that is left of food that has been bitten

# The rig's.
REACHES: Table[tuple[Reach | None, Reach | None]] = Table("reaches", tuple[Reach | None, Reach | None])  # by actor


def eased(ticks: float, seconds: float) -> float:
    """From 0 to 1 without a kink, so many ticks into a change that takes so many seconds."""
    share = min(max(ticks / TICK_RATE / seconds, 0.0), 1.0) if seconds else float(ticks >= 0)
    return share * share * (3 - 2 * share)


def swell(tick: float, since: int, until: int | None, seconds: float) -> float:
    """From 0 to 1 over so many seconds from the tick `since`, and back as quickly from `until`."""
    return eased(tick - since, seconds) * (1 if until is None else 1 - eased(tick - until, seconds))
