"""What the action runner keeps of each vehicle that is being ridden, or has yet to come to rest."""

from msgspec import Struct

from stickstage.protocol.tables import Table
from stickstage.services.action_runner.state.blackboard import Blackboard


class Arc(Struct, frozen=True, tag=True):
    """A part of a path that turns until the vehicle has that `yaw`. Its `gear` is -1 backwards, and otherwise 1."""

    yaw: float
    radius: float
    gear: float = 1.0


class Run(Struct, frozen=True, tag=True):
    """A part of a path that goes along x from one x and z to another. It sets out with z changing by `slope`."""

    start: tuple[float, float]
    end: tuple[float, float]
    slope: float = 0.0
    gear: float = 1.0


Leg = Arc | Run


class Fit(Struct, frozen=True):
    """How one rider sits on one vehicle. The points are from the vehicle's middle, and the lean is from its own up."""

    saddle: tuple[float, float]
    hip: tuple[float, float]
    lean: float


class Ride(Struct, kw_only=True):
    """The first four are orders."""

    wants_rider: bool = True
    path: list[Leg] = []
    cruise_m_s: float = 0.0
    stops_short: bool = False

    rider: str | None = None
    fit: Fit | None = None
    boarded: float = 0.0  # from 0 to 1: how much of getting on has been done. Getting off runs it back.
    footing: float = 1.0  # from 0 to 1: how far one who is astride has a foot down
    has_fallen: bool = False  # it lies on its side
    is_held_up: bool = False
    is_still: bool = False  # nothing of it or its rider moves, so it needs no work
    bumps: list[float] = []  # the x of each kerb on its path
    m_s: float = 0.0
    m_s2: float = 0.0
    push_m_s2: float = 0.0  # that, smoothed, as the rider's body answers it
    cadence: float = 0.0  # rad/s
    roll_rate: float = 0.0
    rock_rate: float = 0.0
    unsettled: tuple[float, float] = (0.0, 0.0)  # the height and the pitch that it has yet to lose, to be on its wheels


RIDES: Table[Ride] = Table("rides", Ride)  # by prop


def ridden_by(board: Blackboard, actor: str) -> tuple[str, Ride] | None:
    """The prop that an actor is on, or is getting on or off."""
    return next(((name, ride) for name, ride in board.records(RIDES).items() if ride.rider == actor), None)


def get_off(board: Blackboard, actor: str) -> bool:
    """Has an actor stop whatever it rides, and get off. Returns whether it has yet to."""
    if not (found := ridden_by(board, actor)):
        return False
    name, ride = found
    ride.wants_rider, ride.stops_short, ride.is_still = False, True, False
    board.put(RIDES, name, ride)
    return True
