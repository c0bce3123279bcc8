"""The signs that float beside a head: a sleeper's Zs, a lover's hearts, a question mark and a throbbing vein.

They stay upright however the head lies, and show from behind too. Lengths are in the head's radii, from its middle.
"""

import numpy as np

from stickstage.formats.figure.expressions import Expression
from stickstage.kinematics.geometry.curves import lerp, smoothstep
from stickstage.kinematics.geometry.plane import vector
from stickstage.protocol.codec import Floats
from stickstage.services.renderer.flat.face.pen import glyph
from stickstage.services.renderer.gl import mesh

DRIFTERS = 3
DRIFTS_FROM, DRIFTS_TO, DRIFT_SWAY = np.array([1.1, 0.4]), np.array([2.2, 2.2]), 0.08
SNORE_SIZES, HEART_SIZES = (0.13, 0.32), (0.15, 0.27)  # as they set out, and at the end
QUESTION_AT, QUESTION_SIZE, QUESTION_ROCK = (1.35, 1.15), 0.48, 0.15
VEIN_AT, VEIN_SIZE, VEIN_THROB = (0.85, 0.85), 0.34, 0.12
THROBS = 5  # in a cycle


def emblems(look: Expression, ahead: Floats, cycle: Floats) -> Floats:
    """(face, stroke, primitive). `ahead` is from -1 to 1 across the screen, and all repeat as `cycle` goes to 1."""
    side, drawn = vector(ahead, 1.0), []
    age = (cycle + np.arange(DRIFTERS) / DRIFTERS) % 1
    sway = np.sin(2 * np.pi * age)
    drifted = (lerp(DRIFTS_FROM, DRIFTS_TO, age[..., None]) + vector(DRIFT_SWAY * sway, 0.0)) * side
    life = smoothstep(8 * age) * smoothstep(8 * (1 - age))
    for name, amount, sizes in (("snore", look.snores, SNORE_SIZES), ("heart", look.hearts, HEART_SIZES)):
        drawn.append(glyph(name, drifted, lerp(*sizes, age) * life * _grown(amount), -0.2 * sway * ahead))

    rock = QUESTION_ROCK * (np.sin(2 * np.pi * cycle) - 1) * ahead
    drawn.append(glyph("question", side * QUESTION_AT, QUESTION_SIZE * _grown(2 * look.question), rock))
    throb = 1 + VEIN_THROB * np.sin(2 * np.pi * THROBS * cycle)
    drawn.append(glyph("vein", side * VEIN_AT, VEIN_SIZE * throb * _grown(2 * look.vein), 0.3 * ahead))
    return np.concatenate([own.reshape(len(ahead), -1, mesh.WIDTH) for own in drawn], axis=1)


def has_emblem(look: Expression) -> Floats:
    """Above 0 for each face that has any."""
    return look.snores + look.hearts + look.question + look.vein


def _grown(amount: Floats) -> Floats:
    """A mood that is only hinted at has none."""
    return smoothstep(2.5 * amount - 1.25) * np.clip(amount, 1, 1.1)
