"""How props look, apart from where orders have put them. The action runner writes it, and the rig works it out.

Each property is a channel, with one tween for each prop. A prop's look follows from that and the tick, so a tween is
written only when it is begun or broken off.
"""

from enum import IntEnum, StrEnum

import numpy as np
from msgspec import Struct

from stickstage.protocol.codec import Floats
from stickstage.protocol.columns import Packed, Part
from stickstage.protocol.easing import bowed, progress
from stickstage.protocol.scene.values import Point
from stickstage.protocol.tables import Table

NUMBERS = 5  # that a tween has room for
PEN_OUT_S = 0.25  # to bring a pen out, to put it to the page, or to put it away
PEN_REACH, LONGEST_PEN = 0.09, 0.9  # of the actor's height from palm to tip: as a rule, and for a high stroke
LEAST_SCALE = 1e-3  # so that a prop which has shrunk away can still be divided by its size


class Channel(StrEnum):
    """A property, and the numbers that its tweens have."""

    ANGLE = "angle"  # the radians that it is turned by, beyond what its order, its holder or its leader says
    SCALE = "scale"  # across and up, of the size that the scene gave it, and before that of any group
    OPACITY = "opacity"
    COLOR = "color"  # as `paint` and `repainted` in PropPoses
    OFFSET = "offset"  # of its middle from its group's, as if that one were upright and unscaled
    SCREEN = "screen"  # as `screen_point` and `off_place` in PropPoses
    PRESENCE = "presence"  # as `presence`, `effect` and `entry` there
    PULSE = "pulse"  # its progress, by how much it swells, how often, and 1 if its underside stays put
    WIGGLE = "wiggle"  # its progress, the radians to each side, and how often
    HIGHLIGHT = "highlight"  # the colour, and the place from 1 of a part among its prop's, or 0 for the whole


class Entrance(IntEnum):
    """The effect with which a prop is shown or hidden."""

    POP = 0
    NONE = 1
    FADE = 2
    SLIDE = 3
    DRAW = 4
    TYPE = 5


class Tweens(Packed):
    """One channel, with a row for each of PROPS."""

    in_force = Part()  # 0 for a prop that is as the scene or its order has it
    start = Part()  # a tick
    ticks = Part()
    ease = Part()  # its index in EASES
    was = Part(NUMBERS)
    to = Part(NUMBERS)
    bow = Part(2)  # what the first two numbers gain half way, for a place that goes along an arc

    def shares(self, tick: float) -> Floats:
        """How far each has got, with its ease."""
        elapsed = tick - self.start
        return progress(self.ease, np.where(self.ticks > 0, elapsed / np.maximum(self.ticks, 1e-9), elapsed >= 0))

    def values(self, tick: float) -> Floats:
        """(row, NUMBERS). Each is exactly its `to` from its end on."""
        shares = self.shares(tick)[:, None]
        values = np.where(shares == 1, self.to, self.was + (self.to - self.was) * shares)
        values[:, :2] += self.bow * bowed(shares)
        return values


class Pen(Struct, frozen=True, kw_only=True):
    """The pen with which an actor draws a `prop`. It is brought out at tick `since`, and put away from `until`.

    Its `tip` is in shares of the prop's width and height, from the middle. From tick `touches` it is as long as it
    must be to get there, and until then it only points that way.
    """

    prop: str
    hand: int
    tip: Point
    since: int
    touches: int | None = None
    until: int | None = None


TWEENS: Table[Floats] = Table("tweens", Floats)  # by Channel, once any prop has had one there
PENS: Table[Pen] = Table("pens", Pen)  # by actor
