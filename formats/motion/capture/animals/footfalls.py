"""Finds when each of an animal's feet is planted, and states its path with those spells held exactly still."""

from typing import NamedTuple

import numpy as np

from stickstage.formats.motion.capture.animals.beast import LEVEL, Beast
from stickstage.formats.motion.capture.fitting.angles import spells
from stickstage.kinematics.geometry.curves import smoothstep
from stickstage.kinematics.geometry.space import Y, about, norm
from stickstage.protocol.codec import Floats

# Lengths are in legs.
ON_THE_FLOOR = 0.04
STILL_PER_S = 0.35
SLIP = 1.0  # of the hip's speed, which a planted foot may have on top of that
SHORTEST_PLANT_S = 0.03
FARTHEST_SLIDE = 0.3  # a foot that creeps further than this while it is down is meant to
SETTLING_S = 0.12  # over which a foot comes to where it is planted
FREED = (0.05, 0.3)  # as a foot is lifted from the one to the other, its leg comes to follow its directions alone


class FootPath(NamedTuple):
    """As a clip's `at`, `turn` and `free` in each frame. `offset` is (left, up, ahead), and `turn` in radians."""

    offset: Floats
    turn: Floats
    free: Floats
    plants: list[slice]


def foot_path(beast: Beast, leg: list[int], yaw: Floats) -> FootPath:
    """`yaw` is the trunk's, in each frame."""
    lift, frames = beast.lift_of(leg), np.arange(len(beast))
    path = np.column_stack([beast.positions[:, leg[-1]] * LEVEL + lift[:, None] * Y, yaw])
    plants, held, is_planted = _plants(beast, leg), path.copy(), np.zeros(len(beast), bool)
    for plant in plants:
        held[plant], is_planted[plant] = np.median(path[plant], axis=0) * (1, 0, 1, 1), True
    settled = np.zeros(len(beast))
    if plants:
        planted = frames[is_planted]
        after = np.minimum(planted.searchsorted(frames), len(planted) - 1)
        away = np.minimum(np.abs(planted[after] - frames), np.abs(frames - planted[np.maximum(after - 1, 0)]))
        settled = 1 - smoothstep(away * beast.frame_s / SETTLING_S)
        corrections = np.column_stack([np.interp(frames, planted, own) for own in (held - path)[planted].T])
        path = np.where(is_planted[:, None], held, path + settled[:, None] * corrections)
    offset = path[:, :3] - about(Y, path[:, 3]) @ (beast.rest[leg[-1]] * LEVEL)
    offset[:, 1] = np.maximum(offset[:, 1], 0)
    free = smoothstep((offset[:, 1] - FREED[0]) / (FREED[1] - FREED[0])) * (1 - settled)
    return FootPath(offset, path[:, 3], free, plants)


def _plants(beast: Beast, leg: list[int]) -> list[slice]:
    speed, pace = (norm(beast.velocity_of(joint) * LEVEL) for joint in (leg[-1], beast.anatomy.hip))
    unrest, shortest = speed / (STILL_PER_S + SLIP * pace), min(round(SHORTEST_PLANT_S / beast.frame_s), len(beast))
    down = spells((beast.lift_of(leg) < ON_THE_FLOOR) & (unrest < 1))
    path = beast.positions[:, leg[-1]] * LEVEL
    return [
        plant
        for spell in down
        for plant in _without_slides(spell, path, unrest)
        if plant.stop - plant.start >= shortest
    ]


def _without_slides(spell: slice, path: Floats, unrest: Floats) -> list[slice]:
    """The parts of a spell on the floor in which the foot stays in one place. It is let go where it moves most."""
    if np.ptp(path[spell], axis=0).max() < FARTHEST_SLIDE or not unrest[spell].any():
        return [spell]
    calm = spells(unrest[spell] < unrest[spell].max() * 0.7)
    parts = (slice(spell.start + part.start, spell.start + part.stop) for part in calm)
    return [plant for part in parts for plant in _without_slides(part, path, unrest)]
