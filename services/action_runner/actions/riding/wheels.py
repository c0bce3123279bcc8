"""Stands a vehicle on the ground."""

import math

import numpy as np

from stickstage.kinematics.terrain import Terrain
from stickstage.protocol.codec import Floats
from stickstage.protocol.scene.props import Prop
from stickstage.protocol.scene.rideables import Rideable, Wheel
from stickstage.services.action_runner.actions.riding.paths import Place

RUNNERS = (0.35, 0.1)  # of one that has no wheels: how far out it bears on the ground in lengths, and how round it is
DEEPEST_DROP = 5.0  # in radii
PASSES = 3
_ACROSS_A_WHEEL = np.sin(np.linspace(-1.2, 1.2, 41))


def rideable_of(prop: Prop) -> Rideable:
    assert prop.rideable
    return prop.rideable


def outer_wheels(prop: Prop) -> tuple[Wheel, Wheel]:
    """The back one and the front one, which may be the same."""
    (length, height), wheels = prop.size, rideable_of(prop).wheels
    if wheels:
        return wheels[0], wheels[-1]
    out, radius = RUNNERS[0] * length, RUNNERS[1] * height
    return Wheel((-out, radius - height / 2), radius), Wheel((out, radius - height / 2), radius)


def stand(terrain: Terrain, prop: Prop, place: Place, level: float, pitch: float) -> tuple[float, float]:
    """The height of the vehicle's base and its pitch, with both wheels down. It was last at that level and pitch."""
    wheels, along_x = outer_wheels(prop), math.sin(place.yaw)
    ahead, up = np.add([wheel.at for wheel in wheels], (0, prop.size[1] / 2)).T
    radii = np.array([wheel.radius for wheel in wheels])
    for _ in range(PASSES if pitch or terrain.level is None else 1):
        sine, cosine = math.sin(pitch), math.cos(pitch)
        rises = ahead * sine + up * cosine
        x = place.x + (ahead * cosine - up * sine) * along_x
        lifts = _hub_heights(terrain, x, radii, level + rises, along_x) - (level + rises)
        if wheelbase := ahead[1] - ahead[0]:
            turn = float(lifts[1] - lifts[0]) / (wheelbase * cosine)
            level, pitch = level + float(lifts[0] - turn * ahead[0] * cosine), pitch + turn
        else:
            level += float(lifts[0])
    return level, pitch


def _hub_heights(terrain: Terrain, x: Floats, radii: Floats, were: Floats, along_x: float) -> Floats:
    """Of wheels whose hubs `were` about so high. One takes no notice of a wall, nor drops into a hole."""
    offsets, were = radii[:, None] * _ACROSS_A_WHEEL, were[:, None]
    ground = terrain.floor(x[:, None] + offsets * along_x, were + radii[:, None] / 2)
    heights: Floats = (ground + np.sqrt(radii[:, None] ** 2 - offsets**2)).max(axis=1)
    return np.where(heights > were[:, 0] - DEEPEST_DROP * radii, heights, were[:, 0])
