"""What speech does to faces, flat or solid: the shapes of their lips, and the flashes of their brows."""

from bisect import bisect_left
from collections.abc import Mapping

import numpy as np

from stickstage.formats.speech.lips import REST, lips, visemes
from stickstage.formats.speech.stress import stresses
from stickstage.kinematics.geometry.curves import clamp, lerp, smoothstep
from stickstage.kinematics.geometry.noise import noise
from stickstage.protocol.codec import Floats, Ints
from stickstage.protocol.tables import Speech

# From the stress: when the brows start up, are up, start down and are down.
FLASH_TICKS = np.array((-9, -1, 7, 24))
ASKING_HOLD_TICKS = 20
FLASH_EDGE_TICKS = 6  # they are down at either end of the line
ALWAYS_FLASHES = 0.8  # the weight of a stress at which they never fail to
LEAST_FLASH = 0.4


def speaking_faces(
    lines: Mapping[int, Speech], rows: Ints, tick: float, seeds: Floats, gapes: Floats
) -> tuple[Floats, Floats]:
    """The Lips and the brows' flash of the actors in `rows`. The rest is by row, for the whole cast: `gapes` is how far
    a clip opens each one's mouth, from 0 to 1.
    """
    shapes, flashes = np.tile(REST, (len(seeds), 1)), np.zeros(len(seeds))
    for row in lines.keys() & rows.tolist():
        shapes[row], flashes[row] = lips(lines[row], tick), brow_flash(lines[row], tick, seeds[row])
    return lerp(shapes[rows], np.array(visemes()["open"].shape), clamp(gapes[rows, None], 0, 1)), flashes[rows]


def brow_flash(line: Speech, tick: float, seed: float) -> float:
    """How far a speaker's brows are raised, from 0 to 1. They go up on every question and strong stress, and on some
    of the others, which the actor's `seed` picks.
    """
    own = stresses(line)
    place, height = bisect_left(own, (tick,)), 0.0
    for stress in own[max(place - 2, 0) : place + 1]:
        if stress.asks or stress.weight > noise(seed * 2**32, stress.tick).item() * ALWAYS_FLASHES:
            times = FLASH_TICKS + ASKING_HOLD_TICKS * stress.asks * np.array((0, 0, 1, 1))
            raised = smoothstep(np.array(np.interp(tick - stress.tick, times, (0, 1, 1, 0))))
            height = max(
                height, float(raised) * (1.0 if stress.asks else LEAST_FLASH + (1 - LEAST_FLASH) * stress.weight)
            )
    return height * min(max(min(tick - line.start, line.end - tick) / FLASH_EDGE_TICKS, 0), 1)
