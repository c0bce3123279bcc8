"""An SVG as line work: its own strokes, and an outline round each shape that has none, in the order of the file."""

import math
from contextlib import suppress
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np

from stickstage.formats.figure.svg import outline
from stickstage.formats.figure.svg.ink import read_opacity
from stickstage.formats.picture.reading import PICTURES_KEPT, Picture, read_picture
from stickstage.formats.picture.svg.properties import from_rgba
from stickstage.formats.picture.svg.tree import Element, SvgTree
from stickstage.formats.scene.props.cover import Cover
from stickstage.protocol.codec import Floats
from stickstage.protocol.scene.props import Prop
from stickstage.protocol.scene.values import Point
from stickstage.protocol.schemas import Color

MOST_SHAPES = 3000  # any more come with the fill
OUTLINE = 0.009  # the width of a lent outline, in the drawing's diagonals
TOLERANCE = 0.001  # of its diagonal

_CONTAINERS = ("g", "a", "switch", "svg")
_INHERITED = {
    "fill": "black",
    "stroke": "none",
    "stroke-width": "1",
    "visibility": "visible",
    "fill-opacity": "1",
    "stroke-opacity": "1",
}
_LETS_THROUGH = ("clip-path", "mask", "filter", "style")  # the last has any blend mode
_IS_SHEER = "sheer"  # in a style: the element or a group around it lets something through


StrokePaint = Color | Literal["ink", "own"]
"""A colour, the ink of the picture that it is in, or the prop's own colour."""


class Stroke(NamedTuple):
    """Points in shares of the drawing's width and height, from its middle with y up. `width` is in diagonals."""

    points: Floats
    width: float
    paint: StrokePaint = "ink"


class _Shape(NamedTuple):
    element: Element
    matrix: Floats  # to the root's coordinates
    width: float | None  # of its own stroke, in those
    is_opaque: bool  # it hides all that is under it
    paint: StrokePaint = "ink"

    @property
    def scale(self) -> float:
        return math.sqrt(abs(np.linalg.det(self.matrix[:2, :2]))) or 1.0


def line_work_of(prop: Prop, picture: Picture) -> Picture:
    """The prop's own picture, or a stand-in for one that a shader paints or that is repeated."""
    width, height = prop.size[0] / max(prop.size) * 100, prop.size[1] / max(prop.size) * 100
    if prop.kind == "ball":
        lines = "M50 0A50 50 0 1 0 50.01 0M2 38Q50 10 98 38M2 62Q50 34 98 62"
    elif prop.kind == "box":
        rim = min(width, height) * 0.15
        inner = f"M{rim} {height - rim}V{rim}H{width - rim}V{height - rim}H{rim}L{width - rim} {rim}"
        lines = f"M0 {height}V0H{width}V{height}Z{inner}"
    elif prop.rungs:
        rungs = (f"M0 {height * (number + 0.5) / prop.rungs}H{width}" for number in reversed(range(prop.rungs)))
        lines = f"M{width * 0.06} {height}V0M{width * 0.94} 0V{height}{''.join(rungs)}"
    else:
        return picture
    return read_picture(f'<svg viewBox="0 0 {width} {height}"><path d="{lines}"/></svg>'.encode(), f"{prop.kind}.svg")


@lru_cache(maxsize=PICTURES_KEPT)
def strokes_of(picture: Picture) -> list[Stroke]:
    """As far as they show in the picture, where no later shape or clip hides them.

    A PNG has none, and nor has an SVG of only words and pictures.
    """
    if picture.markup is None:
        return []
    left, top, width, height = map(float, picture.view_box.split())
    diagonal, cover, strokes = math.hypot(width, height), Cover(picture), list[Stroke]()
    for shape in reversed(_shapes(SvgTree(picture.markup.document({})), picture.size)):
        with suppress(ValueError):  # what cannot be read of a shape is not drawn either
            contours = outline.contours(shape.element, shape.matrix, picture.size, TOLERANCE * diagonal)
            lines = [np.vstack([points, points[:1]]) if closed else points for points, closed in contours]
            lines = [(line - (left, top)) / (width, height) for line in lines if np.isfinite(line).all()]
            own_width = OUTLINE if shape.width is None else shape.width / diagonal
            seen = [part for line in lines for part in cover.uncovered(line)]
            strokes += (Stroke((part - 0.5) * (1, -1), own_width, shape.paint) for part in reversed(seen))
            if shape.is_opaque:
                cover.add(lines)
    return strokes[::-1]


def _paint_of(style: dict[str, str]) -> StrokePaint:
    """Of a shape's own stroke. A gradient or a pattern is sketched in ink."""
    if not style["stroke"].startswith("rgba("):
        return "own" if style["stroke"] == "currentColor" else "ink"
    red, green, blue, alpha = from_rgba(style["stroke"])
    return red, green, blue, alpha * read_opacity(style["stroke-opacity"])


def _is_opaque(style: dict[str, str]) -> bool:
    fill = style["fill"]
    is_solid = fill in ("black", "currentColor") or (fill.startswith("rgba(") and from_rgba(fill)[3] == 1)
    return is_solid and _IS_SHEER not in style and read_opacity(style["fill-opacity"]) == 1


def _shapes(tree: SvgTree, canvas: Point) -> list[_Shape]:
    """Those that show, from the back to the front, of a tree in which every property is an attribute."""
    shapes: list[_Shape] = []

    def visit(element: Element, matrix: Floats, inherited: dict[str, str], user: Element | None = None) -> None:
        if len(shapes) == MOST_SHAPES or element.get("display") == "none" or not read_opacity(element.get("opacity")):
            return
        style = inherited | {key: own for key in inherited if (own := element.get(key)) not in ("", "inherit")}
        if read_opacity(element.get("opacity")) < 1 or any(element.get(key, "none") != "none" for key in _LETS_THROUGH):
            style[_IS_SHEER] = "yes"
        with suppress(ValueError):
            matrix = matrix @ outline.transform(element.get("transform"))
            if element.tag == "use" and (original := tree.find(element.href)):
                visit(original, matrix @ outline.shift(element, canvas), style, element)
            elif element.tag in _CONTAINERS or (element.tag == "symbol" and user):
                if element is not tree.root and element.tag in ("svg", "symbol"):
                    inner = outline.viewport(element, user or element, canvas)
                    matrix = matrix @ outline.shift(element, canvas) @ inner
                for child in element.children:
                    visit(child, matrix, style)
            elif element.tag in outline.SHAPE_TAGS and style["visibility"] == "visible":
                shape = _Shape(element, matrix, None, _is_opaque(style))
                width = outline.length(style["stroke-width"], outline.diagonal(canvas)) * shape.scale
                if style["stroke"] != "none" and width > 0:
                    shapes.append(shape._replace(width=width, paint=_paint_of(style)))
                elif style["fill"] != "none":
                    shapes.append(shape)

    visit(tree.root, np.eye(3), _INHERITED)
    return shapes
