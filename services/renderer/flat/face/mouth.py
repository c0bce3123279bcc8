"""The mouth: a mood's, a viseme, or a mixture. Lengths are in eye radii."""

from typing import NamedTuple

import numpy as np

from stickstage.formats.figure.expressions import Expression, named
from stickstage.formats.speech.lips import Lips
from stickstage.kinematics.geometry.curves import clamp, lerp, smoothstep
from stickstage.kinematics.geometry.plane import direction, quarter_turn, vector
from stickstage.protocol.codec import Floats
from stickstage.services.renderer.flat.face.pen import FINE_RADIUS, PEN_RADIUS, Pen, arcs, feature
from stickstage.services.renderer.gl.palette import INK, WHITE

SPEAKING_REACH = 1.8
JAW_DROP = 2.9
# What a speaking mouth keeps of its mood's width, of its smile or frown, and of being lopsided.
MOOD_WIDTH, MOOD_CURVE, MOOD_SLANT = 0.3, 0.75, 0.6
UPPER_LIP_SHARE = 0.2  # of the opening, unless the lips are rounded
PRESSED_RADIUS, OPEN_RADIUS = 0.38, 0.22  # of the lips' line
TEETH_DEPTH = 0.8
BITE_LINE = 0.2  # between teeth that are clenched
TUCK = 1.1  # how far the mouth arches as the lower lip is pressed under the teeth
WAVES = 4

# In profile: what is left of its width, and how far rounded lips are pushed out.
SIDE_WIDTH, SIDE_POUT = 0.8, 0.7

THROAT, TONGUE = (0.27, 0.05, 0.09, 1.0), (0.95, 0.45, 0.5, 1.0)


class Outline(NamedTuple):
    """The two arcs of a mouth, in the order that `arcs` takes."""

    centre: Floats
    reach: Floats
    slant: Floats
    top: Floats
    bottom: Floats

    def at(self, along: Floats | float, up: Floats | float) -> Floats:
        """A point from the middle of its chord."""
        chord = direction(self.slant)
        offset: Floats = chord * np.asarray(along)[..., None] + quarter_turn(chord) * np.asarray(up)[..., None]
        return self.centre + offset


def mouth(look: Expression, pen: Pen, centre: Floats, lips: Lips[Floats]) -> Floats:
    """(face, 1, stroke, primitive). Each field of `lips` has a value for every face."""
    outline, quiet = _outline(look, pen, centre, lips), 1 - lips.speaking
    gape = outline.top - outline.bottom
    radius = lerp(lerp(PEN_RADIUS, PRESSED_RADIUS, lips.press), OPEN_RADIUS, clamp(1.5 * gape, 0, 1))
    wave = look.mouth_wave * quiet

    strokes = []
    if (gape > 0).any():
        upper, lower = look.upper_teeth * quiet + lips.upper_teeth, look.lower_teeth * quiet + lips.lower_teeth
        strokes += _inside(outline, pen, upper, lower, lips.tongue)
        strokes.append(arcs(*outline[:3], outline.bottom, outline.bottom, pen.ink, radius=radius, opacity=gape > 0))
    if look.tongue_out.any():
        strokes += _tongue_out(outline, pen, np.minimum(look.tongue_out, 1.2) * quiet)
    strokes.append(arcs(*outline[:3], outline.top, outline.top, pen.ink, radius=radius, opacity=wave == 0))
    if wave.any():
        strokes += _wavy_lip(outline, pen, wave, radius)
    if look.dimple.any():
        size = np.minimum(look.dimple, 1) * np.abs(pen.ahead) * (1 - lips.rounding)
        corner, slant = outline.at(pen.ahead * (outline.reach + 0.1), 0.0), outline.slant - pen.ahead * np.pi / 3
        strokes.append(arcs(corner, 0.5 * size, slant, 0.15 * size, 0.15 * size, pen.ink, radius=0.2, opacity=size))
    return feature(*strokes)


def _outline(look: Expression, pen: Pen, centre: Floats, lips: Lips[Floats]) -> Outline:
    """The viseme gives the opening and the width, and the mood bends them, the less for the lips being round."""
    plain = Expression(*named("neutral"))
    free = 1 - lips.rounding
    spoken_reach = lips.width * (
        SPEAKING_REACH + MOOD_WIDTH * free * np.maximum(look.mouth_width - plain.mouth_width, 0)
    )
    reach = lerp(look.mouth_width, spoken_reach, lips.speaking)
    # The lips' opening is 0 at rest, so it is mixed in already.
    gape = (look.mouth_top - look.mouth_bottom) * (1 - lips.speaking) + JAW_DROP * lips.opening
    mood_curve = (look.mouth_top + look.mouth_bottom) / 2
    curve = mood_curve * lerp(1.0, MOOD_CURVE * free, lips.speaking)
    curve -= (0.5 - UPPER_LIP_SHARE) * JAW_DROP * lips.opening * free * (1 - clamp(mood_curve, 0, 1))
    curve += TUCK * lips.press * np.minimum(lips.upper_teeth, 1)

    reach = reach * lerp(1.0, SIDE_WIDTH, pen.narrowed * free)
    half = clamp(gape / 2, 0, reach)
    curve = clamp(curve, half - reach, reach - half)
    lopsided = pen.ahead * lerp(1.0, MOOD_SLANT, lips.speaking)
    aside = look.mouth_ahead * lopsided * (1 - pen.narrowed) + pen.ahead * pen.narrowed * SIDE_POUT * lips.rounding
    # The upper lip stays nearly where it is, and the jaw does the opening.
    drop = 2 * curve / 3 + JAW_DROP * lips.opening / 5
    return Outline(centre + vector(aside, -drop), reach, look.mouth_slant * lopsided, curve + half, curve - half)


def _inside(outline: Outline, pen: Pen, upper: Floats, lower: Floats, tongue: Floats) -> list[Floats]:
    """The throat, the tongue and the teeth. `tongue` is 1 where it is raised to the upper teeth."""
    top, bottom, gape = outline.top, outline.bottom, outline.top - outline.bottom
    shown = (gape > 0) * pen.fine
    # Rows that would overlap share the opening.
    room = np.maximum(gape - BITE_LINE * np.minimum(2 * lower, 1), 0)
    depth = np.minimum(TEETH_DEPTH, room / np.maximum(upper + lower, 1e-9))

    reach = outline.reach * lerp(0.62, 0.5, tongue)
    root = _height_of_arc(outline.reach, bottom, reach)
    tip = bottom + (gape - upper * depth) * lerp(0.4, 1.1, tongue)
    rise = clamp(tip - root, bottom - root, reach)
    has_tongue = smoothstep(2 * (gape - upper * depth - lower * depth) - 1.2 + 2 * tongue)
    lifted = outline.at(0.0, root + np.maximum(tip - root - reach, 0))
    return [
        arcs(*outline, THROAT, radius=0.0, opacity=gape > 0),
        arcs(
            *outline[:3], bottom + lower * depth, bottom, WHITE, radius=0.0, opacity=shown * smoothstep(4 * lower - 0.5)
        ),
        arcs(*outline[:3], top, top - upper * depth, WHITE, radius=0.0, opacity=shown * smoothstep(4 * upper - 0.5)),
        arcs(lifted, reach, outline.slant, rise, bottom - root, TONGUE, radius=0.0, opacity=shown * has_tongue),
    ]


def _tongue_out(outline: Outline, pen: Pen, amount: Floats) -> list[Floats]:
    """It hangs from under the upper lip."""
    size = smoothstep(2 * amount - 0.8) * amount
    width = 0.42 * outline.reach * size
    middle, down = outline.at(0.0, outline.top - 1.25 * size), outline.slant + np.pi / 2
    return [
        arcs(middle, 0.42 * size, down, 0.0, 0.0, INK, radius=width + 1.4 * FINE_RADIUS, opacity=size > 0),
        arcs(middle, 0.42 * size, down, 0.0, 0.0, TONGUE, radius=width, opacity=size > 0),
        arcs(
            outline.at(0.0, outline.top - size),
            0.45 * size,
            down,
            0.0,
            0.0,
            THROAT,
            radius=0.07,
            opacity=pen.fine * size,
        ),
    ]


def _wavy_lip(outline: Outline, pen: Pen, wave: Floats, radius: Floats) -> list[Floats]:
    strokes = []
    for number in range(WAVES):
        ends = [outline.reach * (2 * (number + end) / WAVES - 1) for end in (0, 1)]
        start, end = (outline.at(x, _height_of_arc(outline.reach, outline.top, x)) for x in ends)
        chord, rise = (end - start) / 2, wave * pen.ahead * (-1) ** number
        reach, slant = np.linalg.norm(chord, axis=-1), np.arctan2(chord[..., 1], chord[..., 0])
        strokes.append(
            arcs(start + chord, reach, slant, rise, rise, pen.ink, radius=radius - wave / 4, opacity=wave > 0)
        )
    return strokes


def _height_of_arc(reach: Floats, rise: Floats, x: Floats) -> Floats:
    """Of the circular arc through (-reach, 0), (0, rise) and (reach, 0)."""
    curvature = 2 * rise / (reach**2 + rise**2)
    height: Floats = rise - curvature * x**2 / (1 + np.sqrt(np.maximum(1 - (curvature * x) ** 2, 0)))
    return height
