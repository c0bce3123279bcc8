"""When the performer's feet are planted."""

from typing import NamedTuple

import numpy as np

from stickstage.formats.motion.capture.fitting.angles import spells
from stickstage.formats.motion.capture.performer import SOLES, Performer, blurred
from stickstage.kinematics.geometry.curves import lerp, smoothstep
from stickstage.kinematics.geometry.space import norm
from stickstage.protocol.codec import Floats, Mask

# Lengths are in legs.
ON_THE_FLOOR = 0.06
LANDING = 0.02  # above where it comes to rest
HIGHER_END = 0.04  # a heel this far above its ball bears no weight, nor a ball so far above its heel
STILL_PER_S = 0.4
SLIP = 0.2  # of the hip's speed, which a planted foot may have on top of that
SOLE_SUPPORT, WELL_UP = 3.0, 0.1  # a foot that must bear the weight, as the other is up, may be so much less still
SHORTEST_PLANT_S, SHORTEST_LIFT_S = 0.05, 0.05
FARTHEST_SLIDE = 0.08  # a foot that creeps further than this while it is down is meant to
SETTLING_S = 0.1  # over which a foot comes down to where it is planted
JITTER_S = 0.02

_LEVEL, _SLIDING = np.array([1.0, 0.0, 1.0]), np.array([1.0, 0.3, 1.0])


class Contacts(NamedTuple):
    """Of one foot. All but `plants` have a value for each frame."""

    plants: list[slice]
    is_planted: Mask
    settled: Floats  # from 0 in the air to 1 where it is planted
    clearance: Floats  # the height of its sole
    on_heel: Mask  # whether its heel is stiller than its ball

    def carried_over(self, corrections: Floats) -> Floats:
        """Those of the planted frames, with each changing evenly into the next between them."""
        if not self.plants:
            return np.zeros_like(corrections)
        return np.interp(np.arange(len(corrections)), np.flatnonzero(self.is_planted), corrections[self.is_planted])

    def grounded(self, heights: Floats) -> Floats:
        """The foot's heights, made 0 where it is planted and eased into that, and never less."""
        return np.maximum(heights - self.settled * self.carried_over(heights), 0)


def find_contacts(performer: Performer, side: str) -> Contacts:
    """A foot is planted while its heel or its ball is on the floor and all but still."""
    points, frame_s = (f"{side}_heel", f"{side}_ball"), performer.frame_s
    heights = np.array([performer.parts[point][:, 1] for point in points])
    velocities = np.array([blurred(performer.velocity(point) * _SLIDING, JITTER_S / frame_s) for point in points])
    clearance = heights.min(axis=0)
    heel, ball = np.where(heights < clearance + HIGHER_END, norm(velocities), np.inf)
    others = np.min([performer.parts[point][:, 1] for point in SOLES if point not in points], axis=0)
    leniency = lerp(1.0, SOLE_SUPPORT, smoothstep((others - clearance) / WELL_UP - 1))
    velocity = np.where((heel < ball)[:, None], *velocities) / leniency[:, None]
    pace = norm(performer.velocity("left_hip") + performer.velocity("right_hip")) / 2
    unrest = norm(velocity) / (STILL_PER_S + SLIP * pace)

    is_down = (clearance < ON_THE_FLOOR) & (unrest < 1)
    for lift in spells(~is_down):
        if lift.start and lift.stop < len(is_down) and lift.stop - lift.start < SHORTEST_LIFT_S / frame_s:
            is_down[lift] = True
    slides = np.cumsum(velocity * _LEVEL / (1 + pace[:, None]), axis=0) * frame_s
    landed = [_landed(spell, clearance) for spell in spells(is_down)]
    plants = [plant for spell in landed for plant in _without_slides(spell, slides, unrest)]
    shortest = min(round(SHORTEST_PLANT_S / frame_s), len(is_down))
    plants, is_planted = [plant for plant in plants if plant.stop - plant.start >= shortest], np.zeros_like(is_down)
    for plant in plants:
        is_planted[plant] = True
    settled = 1 - smoothstep(_frames_from(is_planted) * frame_s / SETTLING_S)
    return Contacts(plants, is_planted, settled, clearance, heel < ball)


def _frames_from(mask: Mask) -> Floats:
    """How far each frame is from the nearest in which something is so."""
    frames, marked = np.arange(len(mask)), np.concatenate([[-np.inf], np.flatnonzero(mask), [np.inf]])
    after = np.searchsorted(marked, frames)
    distances: Floats = np.minimum(marked[after] - frames, frames - marked[after - 1])
    return distances


def _landed(spell: slice, clearance: Floats) -> slice:
    """A spell near the floor, without the frames at its ends in which the foot is still coming down or going up."""
    low = np.flatnonzero(clearance[spell] < np.median(clearance[spell]) + LANDING)
    return slice(spell.start + int(low[0]), spell.start + int(low[-1]) + 1)


def _without_slides(spell: slice, slides: Floats, unrest: Floats) -> list[slice]:
    """The parts of a spell on the floor in which the foot stays in one place. It is let go where it moves most."""
    if np.ptp(slides[spell], axis=0).max() < FARTHEST_SLIDE:
        return [spell]
    calm = spells(unrest[spell] < unrest[spell].max() / 2)
    parts = (slice(spell.start + part.start, spell.start + part.stop) for part in calm)
    return [plant for part in parts for plant in _without_slides(part, slides, unrest)]
