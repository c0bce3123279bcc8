"""The drawing of a `connector`: a line or an arrow from the edge of one thing to the edge of another."""

import math
from functools import lru_cache
from typing import NamedTuple

from stickstage.formats.graphics import paths
from stickstage.formats.graphics.drawing import Drawing, Mark, Shape, faded
from stickstage.formats.graphics.lettering.typesetting import Setting, typeset
from stickstage.formats.graphics.props.shapes import lines_of
from stickstage.formats.text.fonts.typefaces import Typeface
from stickstage.protocol.scene.graphics import ConnectorGraphic
from stickstage.protocol.scene.values import Point

# In widths of the line.
GAP = 2.6  # between an end and what it points at
HEAD_LENGTH, HEAD_HALF_WIDTH = 4.6, 2.5
SHORTEST = 6.0  # it fades as its ends come closer than this
LABEL_WIDTH_EM, LABEL_GAP_EM = 12.0, 0.15


class Anchor(NamedTuple):
    """What an end stops short of: a box or an ellipse about a middle, turned by `angle` radians."""

    middle: Point
    half: Point = (0.0, 0.0)
    is_round: bool = False
    angle: float = 0.0

    def reach(self, way: Point, gap: float) -> float:
        """How far it is from its middle, in the direction of a unit vector, to where it has been left by `gap`."""
        if not any(self.half):
            return 0.0
        cos, sin = math.cos(self.angle), math.sin(self.angle)
        across = abs(way[0] * cos + way[1] * sin) / (self.half[0] + gap)
        up = abs(way[1] * cos - way[0] * sin) / (self.half[1] + gap)
        return 1 / (math.hypot(across, up) if self.is_round else max(across, up))


@lru_cache(maxsize=1024)
def connector_drawing(graphic: ConnectorGraphic, text: str, start: Anchor, end: Anchor, typeface: Typeface) -> Drawing:
    """In the same space as the anchors. There is none while they overlap."""
    width, aim = graphic.line_width, _handle(start.middle, end.middle, graphic.bend)
    if math.dist(start.middle, end.middle) < width:
        return Drawing()
    first, last = (_edge(anchor, aim, GAP * width) for anchor in (start, end))
    way = _unit(start.middle, end.middle)
    length = (last[0] - first[0]) * way[0] + (last[1] - first[1]) * way[1]
    if length <= width:
        return Drawing()

    handle, head_length = _handle(first, last, graphic.bend), min(HEAD_LENGTH * width, length / 2.5)
    has_heads = graphic.arrow in ("start", "both"), graphic.arrow in ("end", "both")
    ends = [_towards(tip, handle, head_length * has) for tip, has in zip((first, last), has_heads, strict=True)]
    line = paths.Pen().move_to(ends[0]).quadratic_to(handle, ends[1]).contours
    marks: list[Mark] = [lines_of(line, width, graphic.dashed)]
    marks += [_head(tip, base, width) for tip, base, has in zip((first, last), ends, has_heads, strict=True) if has]
    if text:
        middle = paths.between(paths.between(first, last, 0.5), handle, 0.5)
        marks += _label(graphic, text, middle, way, typeface)
    return Drawing(tuple(faded(marks, (length / width - 1) / (SHORTEST - 1))))


def _unit(start: Point, end: Point) -> Point:
    length = math.dist(start, end)
    return (end[0] - start[0]) / length, (end[1] - start[1]) / length


def _towards(start: Point, aim: Point, length: float) -> Point:
    return paths.between(start, aim, length / math.dist(start, aim))


def _handle(start: Point, end: Point, bend: float) -> Point:
    """Of the quadratic curve that bends so much."""
    x, y = paths.between(start, end, 0.5)
    return x - bend * (end[1] - start[1]), y + bend * (end[0] - start[0])


def _edge(anchor: Anchor, aim: Point, gap: float) -> Point:
    return _towards(anchor.middle, aim, anchor.reach(_unit(anchor.middle, aim), gap))


def _head(tip: Point, base: Point, width: float) -> Shape:
    spread = HEAD_HALF_WIDTH / HEAD_LENGTH
    x, y = spread * (base[1] - tip[1]), spread * (tip[0] - base[0])
    outline = paths.polyline([(base[0] + x, base[1] + y), tip, (base[0] - x, base[1] - y)], closed=True)
    return Shape((outline,), fill="main", stroke="main", width=0.7 * width, keeps_fill=True)


def _label(graphic: ConnectorGraphic, text: str, middle: Point, way: Point, typeface: Typeface) -> list[Mark]:
    """Level, and just clear of the line: outside its bend, or else on the side that is up where it runs rightwards."""
    paragraph, em = typeset(text, Setting.of(graphic.style, typeface), LABEL_WIDTH_EM), graphic.style.font_size
    side = math.copysign(1, graphic.bend) if graphic.bend else -1 if way[0] < -1e-6 else 1
    x, y = -side * way[1], side * way[0]
    clear = (abs(x) * (paragraph.width_em + 0.5) / 2 + abs(y) * paragraph.height_em / 2 + LABEL_GAP_EM) * em
    return list(paragraph.marks((middle[0] + x * clear, middle[1] + y * clear), em, halo="paper"))
