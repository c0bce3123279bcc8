"""What a mood leaves on the skin: flushed or sickly cheeks, tears and sweat. Lengths are in eye radii."""

import numpy as np

from stickstage.formats.figure.expressions import Expression
from stickstage.kinematics.geometry.curves import lerp, smoothstep
from stickstage.kinematics.geometry.plane import vector
from stickstage.protocol.codec import Floats
from stickstage.services.renderer.flat.face.pen import FINE_RADIUS, PAIR, Pen, arcs, feature, glyph

BLUSH, NAUSEA, HATCHING = (1.0, 0.25, 0.35, 0.62), (0.42, 0.72, 0.16, 0.65), (0.6, 0.05, 0.15, 0.8)
CHEEK_OUT, CHEEK_DROP, CHEEK_REACH, CHEEK_RADIUS = 0.9, 2.25, 0.45, 0.95
HATCHES, HATCH_REACH, HATCH_SLANT = (-0.7, 0.0, 0.7), 0.42, 1.1
TEAR_SIZE, TEAR_OUT, TEAR_DROPS = 0.85, 0.6, (1.4, 3.4)  # it runs down between these
SWEAT_SIZE, SWEAT_OUT, SWEAT_HEIGHTS = 0.95, 2.35, (1.9, 0.9)


def cheeks(look: Expression, pen: Pen, sockets: Floats) -> Floats:
    """(face, cheek, stroke, primitive). A deep blush is hatched too, so that it shows on a red face."""
    centres = sockets + vector(CHEEK_OUT * (PAIR - pen.ahead * pen.narrowed), -CHEEK_DROP)
    strokes = []
    for amount, color in ((look.blush, BLUSH), (look.nausea, NAUSEA)):
        radius = CHEEK_RADIUS * lerp(0.7, 1.0, amount)
        strokes.append(arcs(centres, CHEEK_REACH, 0.0, 0.0, 0.0, color, radius=radius, opacity=np.minimum(amount, 1)))
    hatched, slant = smoothstep(4 * look.blush - 2.8) * pen.fine, np.pi / 2 - pen.ahead * (np.pi / 2 - HATCH_SLANT)
    for x in HATCHES:
        middle = centres + vector(x, 0.0)
        strokes.append(arcs(middle, HATCH_REACH, slant, 0.0, 0.0, HATCHING, radius=0.8 * FINE_RADIUS, opacity=hatched))
    return feature(*strokes)


def tears(look: Expression, sockets: Floats, cycle: Floats) -> Floats:
    """(face, eye, stroke, primitive). Each eye lets one fall as `cycle` goes from 0 to 1, half a cycle apart."""
    fallen = (cycle + PAIR / 4) % 1
    centres = sockets + vector(PAIR * TEAR_OUT, -lerp(*TEAR_DROPS, fallen**2))
    return glyph("drop", centres, TEAR_SIZE * smoothstep(1.5 * look.tears) * _life(fallen))


def sweat(look: Expression, pen: Pen, sockets: Floats, cycle: Floats) -> Floats:
    """(face, 1, stroke, primitive). A bead creeps down the temple behind."""
    between, half_spacing = sockets.mean(axis=1, keepdims=True), np.diff(sockets[..., 0], axis=1) / 2
    centre = between + vector(-pen.ahead * (half_spacing + SWEAT_OUT), lerp(*SWEAT_HEIGHTS, cycle))
    return glyph("drop", centre, SWEAT_SIZE * smoothstep(2.5 * look.sweat - 1.2) * _life(cycle) * np.abs(pen.ahead))


def _life(cycle: Floats) -> Floats:
    """The size of a drop, which swells at the start of its run and is gone by the end."""
    return smoothstep(12 * cycle) * smoothstep(12 * (1 - cycle))
