"""Where each actor starts."""

from collections.abc import Mapping
from itertools import compress
from typing import NamedTuple

import numpy as np

from stickstage.kinematics.geometry.plane import vector
from stickstage.kinematics.terrain import Terrain
from stickstage.protocol.codec import Floats, Mask
from stickstage.protocol.errors import InputError, Problem
from stickstage.protocol.scene.actors import Actor
from stickstage.services.locomotion import tuning


class Places(NamedTuple):
    roots: Floats
    airborne: Mask
    warnings: list[Problem]


def place(terrain: Terrain, cast: Mapping[str, Actor]) -> Places:
    """On the top surface, for an actor that gives only x. One whose point is inside the terrain is lifted out."""
    places, entries = Places(np.zeros((len(cast), 2)), np.zeros(len(cast), bool), []), list(cast.items())
    for own_terrain, rows in terrain.by_depth(np.array([actor.depth for actor in cast.values()])):
        places.roots[rows], places.airborne[rows], warnings = _place_on(own_terrain, dict(compress(entries, rows)))
        places.warnings.extend(warnings)
    return places


def _place_on(terrain: Terrain, cast: Mapping[str, Actor]) -> Places:
    x = np.array([actor.x for actor in cast.values()])
    top = terrain.floor(x, np.inf)
    asked = np.array([top[row] if actor.y is None else actor.y for row, actor in enumerate(cast.values())])
    names = list(cast)
    for row in np.flatnonzero(np.isinf(asked)):
        raise InputError(f"there is no ground at x = {x[row]:g}", ("actors", names[row], "at"))

    y = asked.copy()
    while (buried := (above := terrain.surface(x, y + tuning.GROUNDED_M)) > y).any():
        y[buried] = above[buried]
    warnings = [
        Problem("moved", f"this is inside the terrain, so {names[row]} starts at y = {y[row]:g}", path)
        for row in np.flatnonzero(y > asked + tuning.GROUNDED_M)
        for path in [("actors", names[row], "at")]
    ]
    floor = terrain.floor(x, y)
    airborne = y - floor > tuning.GROUNDED_M
    return Places(vector(x, np.where(airborne, y, floor)), airborne, warnings)
