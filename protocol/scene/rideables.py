"""What a prop that can be ridden offers its rider. Its drawing says so, as `formats.scene.rideables` explains."""

from typing import Literal

from msgspec import Struct

Point = tuple[float, float]
Straddle = Literal["astride", "inside"]


class Rests(Struct, frozen=True):
    """Where both hands or both feet go: as seen from the side, and how far apart they are."""

    at: Point
    apart: float


class Wheel(Struct, frozen=True):
    at: Point
    radius: float


class Door(Struct, frozen=True):
    """The x of the edge that opens and of the hinge, and the height of the handle."""

    edge: float
    hinge: float
    handle: float


class Rideable(Struct, frozen=True, kw_only=True):
    """In metres from the prop's middle with y up, as if it faced right.

    `saddle` is the point under the rider's hip as it is drawn, and it can be slid anywhere between the two `settings`.
    The balls of the feet go on the `footrests`, or round them on cranks of that length. Wheels are from back to front.
    """

    straddle: Straddle
    saddle: Point
    settings: tuple[Point, Point]
    footrests: Rests
    crank: float = 0.0
    handholds: Rests | None = None
    wheels: tuple[Wheel, ...] = ()
    width: float
    roof: float | None = None
    door: Door | None = None
    m_s: float  # its usual speed
