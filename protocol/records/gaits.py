"""A creature's gait, as data: when each foot falls, and how the body rides on that."""

from typing import Annotated

from msgspec import Meta, Struct

MOST_GAITS = 6  # of one skeleton

Share = Annotated[float, Meta(ge=0, le=1)]
Duty = Annotated[float, Meta(ge=0.15, le=0.9)]
Degrees = Annotated[float, Meta(ge=-90, le=90)]


class Gait(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Lengths are in legs, and speeds are Froude numbers: v² / (g · leg).

    `footfalls` has the share of the cycle at which each foot lands, in the order of the skeleton's legs. The gait is
    used from the speed `froude` up to that of the next. A foot is down for the first `duty` of the cycle, and for as
    little as the second once it would otherwise go further back than `sweep`. A cycle covers `stride` · froude^0.3.
    """

    about: str = ""
    footfalls: tuple[Share, ...]
    froude: Annotated[float, Meta(ge=0, le=30)] = 0.0
    duty: tuple[Duty, Duty] = (0.68, 0.62)
    stride: Annotated[float, Meta(ge=0.5, le=5)] = 2.1
    sweep: Annotated[float, Meta(ge=0.2, le=1.3)] = 0.9
    lift: Share = 0.14  # of a foot in the air
    bounce: Share = 0.0  # of the trunk, between a foot's stance and its swing
    crouch: Annotated[float, Meta(ge=0, le=0.5)] = 0.02
    flex: Degrees = 0.0  # of the spine, as the fore and the hind feet come together
    neck: Degrees = 0.0  # how far it is lowered
    nod: Degrees = 0.0  # and how much further as a forefoot bears the weight
    stream: Share = 0.0  # how far the tail and the ears are swept back

    @property
    def runs(self) -> bool:
        """Whether it counts as running, which it does if a foot can be up for half of the time."""
        return min(self.duty) <= 0.5
