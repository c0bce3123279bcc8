"""How each prop that has been ridden lies in space, and where its moving parts are."""

import math
from enum import IntEnum

import numpy as np
from msgspec import Struct, structs

from stickstage.protocol.codec import Floats
from stickstage.protocol.records.solids import Vector
from stickstage.protocol.tables import Table


class Cover(IntEnum):
    """How much of a vehicle is between its rider and the viewer."""

    NOTHING = 0
    DOOR = 1
    NEAR_SIDE = 2  # of one that is ridden astride, that is all of it for the far leg, and none for the rest


class Vehicle(Struct, frozen=True, kw_only=True):
    """It says where the prop is. `serial` is that of the last of the prop's orders that it has followed to the end.

    `base` is the middle of its underside. Angles are in radians: `yaw` as an actor's, `pitch` with the nose up, and
    `roll` to its own left. `rock` is a further pitch, of all but the wheels, on its springs.
    """

    serial: int
    base: Vector
    yaw: float
    pitch: float = 0.0
    roll: float = 0.0
    rock: float = 0.0
    rolled: float = 0.0  # the metres that its wheels have gone forward
    crank: float = 0.0  # how far the right crank has turned on from straight ahead
    saddle: tuple[float, float] = (0.0, 0.0)  # how far that has been slid from where it is drawn
    door: float = 0.0  # how far that is open
    rider: str | None = None
    seated: float = 0.0  # from 0 to 1: how far the rider has got on
    cover: Cover = Cover.NOTHING

    @property
    def way(self) -> float:
        """-1 if it is turned at all to the screen's left, and otherwise 1."""
        return math.copysign(1.0, math.sin(self.yaw))

    def axes(self, *, sprung: bool = True) -> Floats:
        """Its own ahead, up and left on the stage, as rows. Those of the wheels are not `sprung`."""
        pitch, sine, cosine = self.pitch + sprung * self.rock, math.sin(self.yaw), math.cos(self.yaw)
        level, left = np.array([sine, 0.0, cosine]), np.array([cosine, 0.0, -sine])
        ahead = level * math.cos(pitch) + (0.0, math.sin(pitch), 0.0)
        up = level * -math.sin(pitch) + (0.0, math.cos(pitch), 0.0)
        lean = math.cos(self.roll), math.sin(self.roll)
        return np.array([ahead, up * lean[0] + left * lean[1], left * lean[0] - up * lean[1]])

    def middle(self, height: float) -> Floats:
        """Of a prop of that height."""
        middle: Floats = self.base + self.axes(sprung=False)[1] * (height / 2)
        return middle

    def towards(self, later: "Vehicle", share: float) -> "Vehicle":
        """So far on the way to how it is at a later tick."""

        def between(name: str) -> Floats:
            values: Floats = np.add(getattr(self, name), np.subtract(getattr(later, name), getattr(self, name)) * share)
            return values

        numbers = ("yaw", "pitch", "roll", "rock", "rolled", "crank", "door", "seated")
        moved = {name: float(between(name)) for name in numbers}
        return structs.replace(self, base=tuple(between("base")), saddle=tuple(between("saddle")), **moved)


VEHICLES: Table[Vehicle] = Table("vehicles", Vehicle)  # the action runner's, by prop
