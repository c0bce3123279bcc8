"""The drawing of an `angle`: the arc between the two bones at a joint, and its degrees."""

import math
from typing import NamedTuple

from stickstage.formats.graphics import paths
from stickstage.formats.graphics.drawing import Drawing, Mark, Shape
from stickstage.formats.graphics.lettering.numbers import read_format
from stickstage.formats.graphics.lettering.typesetting import Setting, typeset
from stickstage.formats.text.fonts.typefaces import Typeface
from stickstage.protocol.scene.graphics import AngleGraphic
from stickstage.protocol.scene.values import Point

RAY_RADII = 1.5
WEDGE_OPACITY = 0.3
DOT_WIDTHS = 2.6
LABEL_GAP_RADII = 0.6
STRAIGHT_BIAS = 0.25  # how strongly a straight limb keeps to the side on which it usually bends
ACCENT = 1  # the first is too like the usual figure's colour


class Corner(NamedTuple):
    """A joint as it is seen, the far ends of its two bones, and the `degrees` between them in three dimensions.

    `outward` is the way that its tip points when it bends as it usually does. It is shorter as that faces the viewer.
    """

    at: Point
    ends: tuple[Point, Point]
    degrees: float
    outward: Point


def angle_drawing(graphic: AngleGraphic, text: str, corner: Corner, typeface: Typeface) -> Drawing:
    """In the same space as the corner. The wedge is inside the bend, and the number outside it, where there is room."""
    (x, y), radius, width = corner.at, graphic.size[0] / 2, graphic.line_width
    first, second = (math.atan2(end[1] - y, end[0] - x) for end in corner.ends)
    out_x = STRAIGHT_BIAS * corner.outward[0] - math.cos(first) - math.cos(second)
    out_y = STRAIGHT_BIAS * corner.outward[1] - math.sin(first) - math.sin(second)
    sweep = (second - first) % math.tau
    if math.cos(first + sweep / 2) * out_x + math.sin(first + sweep / 2) * out_y > 0:
        sweep -= math.tau

    def along(angle: float, length: float) -> Point:
        return x + length * math.cos(angle), y + length * math.sin(angle)

    rays = paths.polyline([along(first, RAY_RADII * radius), corner.at, along(second, RAY_RADII * radius)])
    wedge = paths.Pen().move_to(corner.at).arc(corner.at, radius, first, sweep).close().contours
    marks: list[Mark] = [
        Shape(wedge, fill="main", fill_opacity=WEDGE_OPACITY, keeps_fill=True),
        Shape((rays, *paths.Pen().arc(corner.at, radius, first, sweep).contours), stroke="main", width=width),
        Shape((paths.polyline([corner.at]),), stroke="main", width=DOT_WIDTHS * width),
    ]
    degrees = read_format(graphic.format or "{:.0f}°").text(corner.degrees)
    setting = Setting(typeface, bold=graphic.style.bold, italic=graphic.style.italic, tabular=True)
    label, em, outside = typeset(f"{text}\n{degrees}", setting), graphic.style.font_size, first + sweep / 2 + math.pi
    clear = (abs(math.cos(outside)) * label.width_em + abs(math.sin(outside)) * label.height_em) * em / 2
    marks += label.marks(along(outside, LABEL_GAP_RADII * radius + clear), em, halo="paper")
    return Drawing(tuple(marks), ACCENT)
