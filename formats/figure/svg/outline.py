"""The outlines of SVG's shape elements, with curves flattened, and the transforms that place them.

A transform is a 3×3 matrix that acts on column vectors. Whatever cannot be read raises ValueError.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np
import svgelements as svg

from stickstage.formats.picture.svg.tree import Element
from stickstage.protocol.codec import Floats
from stickstage.protocol.scene.values import Point

PIXELS_PER_INCH = 96
FONT_SIZE_PX = 16
MOST_STEPS_PER_CURVE = 256

_BASIC_SHAPES = {
    "rect": svg.Rect,
    "circle": svg.Circle,
    "ellipse": svg.Ellipse,
    "line": svg.SimpleLine,
    "polyline": svg.Polyline,
    "polygon": svg.Polygon,
}
SHAPE_TAGS = frozenset({"path", *_BASIC_SHAPES})

_WIDTHS = ("x", "cx", "rx", "x1", "x2", "width")
_HEIGHTS = ("y", "cy", "ry", "y1", "y2", "height")


class Contour(NamedTuple):
    """A subpath as straight segments. A closed one does not repeat its first point."""

    points: Floats
    closed: bool


def length(text: str, whole: float) -> float:
    """An SVG length in user units, where 100% is `whole`. An empty text is 0."""
    with _as_value_error():
        return float(svg.Length(text or 0).value(ppi=PIXELS_PER_INCH, relative_length=whole, font_size=FONT_SIZE_PX))


def diagonal(size: Point) -> float:
    """What 100% means for a length that is neither a width nor a height."""
    return math.hypot(*size) / math.sqrt(2)


def transform(text: str) -> Floats:
    if not text:
        return np.eye(3)
    with _as_value_error():
        m = svg.Matrix(text, ppi=PIXELS_PER_INCH)
        return np.array([[m.a, m.c, m.e], [m.b, m.d, m.f], [0, 0, 1]], dtype=float)


def view_box(element: Element) -> tuple[float, float, float, float] | None:
    try:
        x, y, width, height = map(float, element.get("viewBox").replace(",", " ").split())
    except ValueError:
        return None
    return (x, y, width, height) if 0 < width < math.inf and 0 < height < math.inf else None


def viewport(element: Element, user: Element, canvas: Point) -> Floats:
    """Fits the viewBox of an inner <svg> or a <symbol> into the size that it, or the <use> of it, gives."""
    if (box := view_box(element)) is None:
        return np.eye(3)
    width, height = (
        length(user.get(side) or element.get(side, "100%"), whole)
        for side, whole in zip(("width", "height"), canvas, strict=True)
    )
    with _as_value_error():
        return transform(
            svg.Viewbox.viewbox_transform(0, 0, width, height, *box, element.get("preserveAspectRatio") or None)
        )


def shift(element: Element, canvas: Point) -> Floats:
    """The translation by an element's `x` and `y`."""
    return np.array(
        [[1, 0, length(element.get("x"), canvas[0])], [0, 1, length(element.get("y"), canvas[1])], [0, 0, 1]]
    )


def contours(element: Element, matrix: Floats, canvas: Point, tolerance: float) -> Iterator[Contour]:
    """A shape element's subpaths after `matrix`, none farther than `tolerance` from its curve."""
    local_tolerance = tolerance / (math.hypot(*matrix[:2, :2].flat) or 1.0)
    points: list[Point] = []
    with _as_value_error():
        for segment in (*_segments(element, canvas), svg.Move((0, 0))):
            closed = isinstance(segment, svg.Close)
            if not (closed or isinstance(segment, svg.Move)):
                points += _flatten(segment, local_tolerance)
                continue
            if len(points) > 1:
                closed = closed or (len(points) > 3 and math.dist(points[0], points[-1]) < local_tolerance)
                if closed and math.dist(points[0], points[-1]) < local_tolerance:
                    points.pop()
                yield Contour(np.array(points, dtype=float) @ matrix[:2, :2].T + matrix[:2, 2], closed)
            points = [(segment.end.x, segment.end.y)]


def _segments(element: Element, canvas: Point) -> Any:
    if element.tag == "path":
        return svg.Path(element.get("d"))
    wholes = dict.fromkeys(_WIDTHS, canvas[0]) | dict.fromkeys(_HEIGHTS, canvas[1]) | {"r": diagonal(canvas)}
    values: dict[str, float | str] = {
        name: length(text, wholes[name]) for name, text in element.attributes.items() if name in wholes
    }
    if element.tag in ("polyline", "polygon"):
        values["points"] = element.get("points")
    return _BASIC_SHAPES[element.tag](values).segments(transformed=False)


def _flatten(segment: Any, tolerance: float) -> list[Point]:
    """A segment's points after its first. n even steps stray from a curve by at most bend / 8n²."""
    if isinstance(segment, svg.Line):
        return [(segment.end.x, segment.end.y)]
    if isinstance(segment, svg.Arc):
        bend = max(segment.rx, segment.ry) * segment.sweep**2
    else:
        controls = np.array([(point.x, point.y) for point in segment], dtype=float)
        degree = len(controls) - 1
        bend = degree * (degree - 1) * np.linalg.norm(np.diff(controls, 2, axis=0), axis=1).max()
    steps = min(math.ceil(math.sqrt(bend / (8 * tolerance))), MOST_STEPS_PER_CURVE)
    between = segment.npoint(np.arange(1, steps) / steps) if steps > 1 else ()
    return [*((x, y) for x, y in between), (segment.end.x, segment.end.y)]


@contextmanager
def _as_value_error() -> Iterator[None]:
    """svgelements does not check its input, so bad numbers surface as whatever they happen to break."""
    try:
        yield
    except (TypeError, AttributeError, LookupError, ArithmeticError) as error:
        raise ValueError(str(error)) from error
