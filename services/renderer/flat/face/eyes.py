"""Eyes and brows. Lengths are in eye radii."""

import numpy as np

from stickstage.formats.figure.expressions import Expression
from stickstage.kinematics.geometry.curves import clamp, lerp, smoothstep
from stickstage.kinematics.geometry.plane import direction, quarter_turn, vector
from stickstage.protocol.codec import Floats
from stickstage.services.renderer.flat.face.pen import FINE_RADIUS, PAIR, PEN_RADIUS, Pen, arcs, feature, glyph
from stickstage.services.renderer.gl.palette import INK, WHITE
from stickstage.services.renderer.state.figure_meshes import SIDE_SPACING

GAZE_TRAVEL = 0.6
LID_SAG = -0.3  # of an eye's reach, in a blink
LID_REACH = 1.35
HEART_SIZE = 1.6
BAG_DROP, BAG_REACH, BAG_SAG = 1.15, 0.8, -0.3
BROW_HALF_LENGTH = 1.05
BROW_DIP = 0.25  # in a blink
BROW_FLASH, BROW_FLASH_ARCH = 0.6, 0.15  # on a stressed word
HIGHEST_BROW = 3.1


def eyes(look: Expression, pen: Pen, sockets: Floats, gaze: Floats, closed: Floats) -> Floats:
    """(face, eye, stroke, primitive). `gaze` is a vector up to 1 long for each face, and `closed` is 1 in a blink."""
    squint = look.eye_squint * clamp(-PAIR * pen.ahead, 0, 1)
    # An eye that the mood has already shut does not blink.
    blinking = closed * np.minimum(look.eye_top - look.eye_bottom, 1)
    top, bottom = (lerp(lid * (1 - squint), LID_SAG, blinking) for lid in (look.eye_top, look.eye_bottom))
    hearts = smoothstep(2 * look.eye_hearts - 0.6) * np.maximum(look.eye_hearts, 1)
    reach, slant = lerp(look.eye_size - PEN_RADIUS, 1.0, blinking), -PAIR * look.eye_slant

    # A pupil slides along a heavy lid, and takes it up and down.
    travel, lid = gaze[:, None] * GAZE_TRAVEL, np.minimum(look.eye_lid, 1)
    middles = sockets + travel * vector(1 - clamp(look.eye_white, 0, 1), lid)
    pupils = sockets + travel
    white = look.eye_white * (1 - closed) * (look.eye_white * (1 - closed) > reach + PEN_RADIUS)
    has_white = white > 0

    strokes = []
    if has_white.any():
        shape = middles, white, slant, white * top, white * bottom
        strokes.append(arcs(*shape, INK, radius=1.5 * FINE_RADIUS, opacity=has_white * pen.fine))
        strokes.append(arcs(*shape, WHITE, radius=0.0, opacity=has_white))
    ink, unloved = np.where(has_white[..., None], INK, pen.ink), hearts < 1
    strokes.append(arcs(pupils, reach, slant, reach * top, reach * bottom, ink, opacity=unloved))
    if look.eye_lid.any():
        edge = middles + quarter_turn(direction(slant)) * (np.maximum(reach, white) * top * (1 - blinking))[..., None]
        sag, lid_reach = LID_SAG * blinking, np.maximum(LID_REACH * lid, white * lid)
        strokes.append(arcs(edge, lid_reach, slant, sag, sag, pen.ink, opacity=smoothstep(3 * lid - 1)))
    if look.eye_bags.any():
        sag, bags = BAG_SAG * np.ones_like(top), np.minimum(look.eye_bags, 1) ** 2 * pen.fine
        under = sockets - vector(0.0, BAG_DROP)
        strokes.append(arcs(under, BAG_REACH, slant, sag, sag, pen.ink, radius=FINE_RADIUS, opacity=0.7 * bags))
    if hearts.any():
        strokes.append(glyph("heart", pupils, HEART_SIZE * hearts * np.ones(2), -0.12 * PAIR))
    return feature(*strokes)


def brows(look: Expression, pen: Pen, sockets: Floats, gaze: Floats, closed: Floats, flash: Floats) -> Floats:
    """(face, brow, stroke, primitive). A `flash` of 1 lifts them, or drives down those that frown."""
    skew, flash = PAIR * look.brow_skew * pen.ahead, flash * np.interp(look.brow_slant, (-0.5, -0.2), (-0.4, 1))
    height = np.minimum(look.brow_height + skew + BROW_FLASH * flash, HIGHEST_BROW) - BROW_DIP * closed
    centres = sockets + vector(0.0, height) + gaze[:, None] * GAZE_TRAVEL / 2
    arch = look.brow_arch + skew / 2 + BROW_FLASH_ARCH * flash
    reach = BROW_HALF_LENGTH * lerp(1.0, SIDE_SPACING, pen.narrowed)
    return feature(arcs(centres, reach, -PAIR * look.brow_slant, arch, arch, pen.ink))
