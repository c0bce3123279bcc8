"""Who does a stunt and where, and the axes that its clip is laid out in."""

import math
from typing import NamedTuple

import numpy as np

from stickstage.kinematics.solver.build import Build
from stickstage.kinematics.terrain import Terrain
from stickstage.protocol.codec import Floats
from stickstage.protocol.records.solids import Vector
from stickstage.protocol.scene.values import Point

EXACT_DECIMALS = 12  # so that a stunt which is played side-on keeps its depth


class Site(NamedTuple):
    """A clip's places are (left, up, ahead) in legs from `origin`, for one who has the yaw `heading`."""

    terrain: Terrain
    build: Build
    origin: Point
    depth: float
    heading: float

    @property
    def way(self) -> float:
        """-1 if ahead is to the screen's left, and otherwise 1."""
        return math.copysign(1.0, math.sin(self.heading))

    @property
    def axes(self) -> Floats:
        """A row for each of left, up and ahead, with its x, y and z on the stage."""
        sine, cosine = (round(part(self.heading), EXACT_DECIMALS) for part in (math.sin, math.cos))
        return np.array([[cosine, 0, -sine], [0, 1, 0], [sine, 0, cosine]], float)

    def place_of(self, point: Point, deeper: float = 0.0) -> Vector:
        """From a point of the stage, which is so many metres deeper than the site."""
        offset = np.array([point[0] - self.origin[0], point[1] - self.origin[1], -deeper])
        left, up, ahead = (self.axes @ offset / self.build.leg).tolist()
        return left, up, ahead

    def on_stage(self, places: Floats) -> Floats:
        """The x, y and z of each of a clip's places."""
        points: Floats = places @ self.axes * self.build.leg + (*self.origin, -self.depth)
        return points

    def along(self, point: Point, legs: float) -> Point:
        """The point so far ahead of another, and as high."""
        return point[0] + self.way * legs * self.build.leg, point[1]

    def ground(self, point: Point, legs: float = 0.0) -> Point:
        """The ground so far ahead of a point that is on it, or the point's own level if there is none near."""
        x, level = self.along(point, legs)
        room = (abs(legs) / 2 + 0.3) * self.build.leg
        floor = float(self.terrain.floor(np.array(x), level + room))
        return x, floor if floor > level - room else level
