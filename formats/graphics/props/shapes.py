"""The drawing of a `shape`: a circle, a box, a line, a brace, a tick or a cross, with any label."""

import math
from functools import lru_cache

from stickstage.formats.graphics import panels, paths
from stickstage.formats.graphics.drawing import Drawing, Mark, Shape
from stickstage.formats.graphics.inks import Paint
from stickstage.formats.graphics.lettering.typesetting import Paragraph, Setting, typeset
from stickstage.formats.graphics.paths import Contour
from stickstage.formats.text.fonts.typefaces import Typeface
from stickstage.protocol.scene.graphics import ShapeGraphic, ShapeKind
from stickstage.protocol.scene.values import Point
from stickstage.protocol.schemas import Color

GREEN: Color = (0.16, 0.66, 0.36, 1.0)
RED: Color = (0.89, 0.26, 0.22, 1.0)
USUAL_PAINTS: dict[ShapeKind, Paint] = {"tick": GREEN, "cross": RED}
DASH_WIDTHS, DASH_GAP_WIDTHS = 2.6, 2.8  # in widths of the line
CORNER = 0.14  # of a box's shorter side
CORNER_MOST_WIDTHS = 4.0
LABEL_ROOM: dict[ShapeKind, float] = {"box": 0.86, "circle": 0.7}  # of the size
LABEL_SHRINKING, LABEL_TRIALS = 0.9, 24
LABEL_GAP_EM, OUTER_LABEL_EM = 0.25, 14.0  # for a label beside its shape, and the width at which that wraps


def lines_of(contours: tuple[Contour, ...], width: float, is_dashed: bool) -> Shape:
    """Lines in the prop's own colour."""
    if is_dashed:
        dash, gap = DASH_WIDTHS * width, DASH_GAP_WIDTHS * width
        contours = tuple(piece for contour in contours for piece in paths.dashed(contour, dash, gap))
    return Shape(contours, stroke="main", width=width)


@lru_cache(maxsize=4096)
def shape_drawing(graphic: ShapeGraphic, text: str, typeface: Typeface) -> Drawing:
    """The lines stay within its size. A label is inside a circle or a box, and beside anything else."""
    across, up = (max(side - graphic.line_width, 0) / 2 for side in graphic.size)
    contours = _contours(graphic, across, up)
    marks: list[Mark] = [lines_of(contours, graphic.line_width, graphic.dashed)]
    if graphic.fill:
        marks.insert(0, Shape(contours, fill=graphic.fill, keeps_fill=True))
    if text:
        marks += _label(graphic, text, Setting.of(graphic.style, typeface))
    return Drawing(tuple(marks), USUAL_PAINTS.get(graphic.kind, "ink"))


def _contours(graphic: ShapeGraphic, across: float, up: float) -> tuple[Contour, ...]:
    """`across` and `up` are half its size. A line and a brace run along its longer side."""
    way = -1 if graphic.is_flipped else 1
    match graphic.kind:
        case "circle":
            return (paths.ellipse((0, 0), across, up),)
        case "box":
            corner = min(CORNER * 2 * min(across, up), CORNER_MOST_WIDTHS * graphic.line_width)
            return (paths.rectangle((-across, -up, across, up), corner, corner),)
        case "line":
            return (paths.polyline([(-across, 0), (across, 0)] if across >= up else [(0, up), (0, -up)]),)
        case "brace" if across >= up:
            return (_brace(across, up).mapped(lambda point: (point[0], way * point[1])),)
        case "brace":
            return (_brace(up, across).mapped(lambda point: (-way * point[1], -point[0])),)
        case "tick":
            pen = paths.Pen().move_to((-across, -0.1 * up)).line_to((-0.32 * across, -0.85 * up))
            return pen.quadratic_to((0.2 * across, 0.15 * up), (across, 0.85 * up)).contours
        case "cross":
            x, y = 0.85 * across, 0.85 * up
            return paths.polyline([(-x, y), (x, -y)]), paths.polyline([(x, y), (-x, -y)])


def _brace(half_length: float, half_depth: float) -> Contour:
    """From left to right, with its tip downwards."""
    curl = min(1.5 * half_depth, half_length / 2)
    pen = paths.Pen().move_to((-half_length, half_depth)).quadratic_to((-half_length, 0), (curl - half_length, 0))
    pen.line_to((-curl, 0)).quadratic_to((0, 0), (0, -half_depth)).quadratic_to((0, 0), (curl, 0))
    return pen.line_to((half_length - curl, 0)).quadratic_to((half_length, 0), (half_length, half_depth)).contours[0]


def _label(graphic: ShapeGraphic, text: str, setting: Setting) -> list[Mark]:
    (width, height), em, (ink, halo) = graphic.size, graphic.style.font_size, panels.inks_on(graphic.fill)
    if room := LABEL_ROOM.get(graphic.kind):
        paragraph, em = _within(text, setting, em, (room * width, room * height))
        return list(paragraph.marks((0, 0), em, ink if graphic.fill else "main", halo=halo))
    paragraph, gap = typeset(text, setting, OUTER_LABEL_EM), LABEL_GAP_EM * em
    if graphic.kind in USUAL_PAINTS:
        return list(paragraph.marks((0, -height / 2 - gap), em, "ink", down=0, halo=halo))
    if height > width:
        x = -width / 2 - gap if graphic.is_flipped else width / 2 + gap
        return list(paragraph.marks((x, 0), em, align="left" if x > 0 else "right", halo=halo))
    if graphic.kind == "line" or graphic.is_flipped:
        return list(
            paragraph.marks((0, height / 2 if graphic.is_flipped else graphic.line_width), em, down=1, halo=halo)
        )
    return list(paragraph.marks((0, -height / 2), em, down=0, halo=halo))


def _within(text: str, setting: Setting, em: float, room: Point) -> tuple[Paragraph, float]:
    """At that font size if it fits with no word broken, and otherwise smaller."""
    longest_word = max(typeset(word, setting, math.inf).width_em for word in text.split())
    for _ in range(LABEL_TRIALS):
        paragraph = typeset(text, setting, room[0] / em)
        if paragraph.height_em * em <= room[1] and min(longest_word, OUTER_LABEL_EM) * em <= room[0]:
            break
        em *= LABEL_SHRINKING
    return paragraph, em
