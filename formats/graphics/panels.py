"""The card of colour that a graphic with a `fill` is drawn on, and the inks that can be read on it."""

from typing import NamedTuple

from stickstage.formats.graphics import paths
from stickstage.formats.graphics.drawing import Mark, Shape
from stickstage.formats.graphics.inks import LEGIBLE_CONTRAST, Paint, contrast
from stickstage.protocol.scene.values import Point
from stickstage.protocol.schemas import Color

PADDING_EM = (0.55, 0.3)  # across and up
CORNER_EM = 0.3
HIDES_FROM_ALPHA = 0.5
ON_DARK: Color = (1.0, 1.0, 1.0, 1.0)
ON_LIGHT: Color = (0.13, 0.15, 0.2, 1.0)


class TextInks(NamedTuple):
    ink: Paint
    halo: Paint | None


def inks_on(fill: Color | None) -> TextInks:
    """For text on a fill. With none, it is in the theme's ink, and a halo of its paper sets it off from any scenery."""
    if fill is None or fill[3] < HIDES_FROM_ALPHA:
        return TextInks("ink", "paper" if fill is None else None)
    return TextInks(ON_DARK if contrast(ON_DARK, fill) >= LEGIBLE_CONTRAST else ON_LIGHT, None)


def padded(size: Point, em: float, fill: Color | None, way: int = 1) -> Point:
    """A size with the padding that a fill needs. With a `way` of -1 it is taken off."""
    width, height = (side + way * 2 * padding * em * bool(fill) for side, padding in zip(size, PADDING_EM, strict=True))
    return max(width, size[0] / 2), max(height, size[1] / 2)


def panel(size: Point, em: float, fill: Color | None) -> list[Mark]:
    """Of that size, about the origin, for text of that font size. With no fill there is none."""
    box, corner = (-size[0] / 2, -size[1] / 2, size[0] / 2, size[1] / 2), CORNER_EM * em
    return [Shape((paths.rectangle(box, corner, corner),), fill=fill, keeps_fill=True)] if fill else []
