"""What a clip is fitted to, and what comes of that."""

from typing import NamedTuple

from stickstage.kinematics.clips import Track
from stickstage.kinematics.solver.build import Build

Curves = dict[tuple[str | int, ...], Track]
"""Tracks by the path to the first of the fields of Keys that each fills."""


class Shape(NamedTuple):
    """The measures that a clip is fitted to, in legs. Those of one figure are equal, whatever the actor's height."""

    torso: float
    arm: float
    hand: float
    half_shoulders: float
    head_centre: float
    head_radius: float
    arm_radius: float
    torso_radius: float
    ankle_height: float

    @classmethod
    def of(cls, build: Build) -> "Shape":
        return cls(*(round(getattr(build, name) / build.leg, 5) for name in cls._fields))
