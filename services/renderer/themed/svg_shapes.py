"""Walks a plain SVG, and says of each shape in it how large it is and in what colours."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from html import escape
from typing import NamedTuple

import numpy as np

from stickstage.formats.figure.svg import outline
from stickstage.formats.picture.svg.markup import PlainSvg
from stickstage.formats.picture.svg.properties import BLACK, INHERITED, from_rgba
from stickstage.formats.picture.svg.tree import Element, SvgTree
from stickstage.protocol.codec import Floats
from stickstage.protocol.scene.values import Point
from stickstage.protocol.schemas import Color

GROUPS = ("g", "a", "svg", "symbol", "use")
DEFINITIONS = ("defs", "clipPath", "mask", "pattern", "marker", "filter", "linearGradient", "radialGradient")
TOLERANCE = 0.01  # of the drawing's size, in measuring a curve
_PLACING = ("x", "y", "width", "height", "viewBox", "preserveAspectRatio", "href", "id")


class Shape(NamedTuple):
    """`size` and `stroke_width` are in the drawing's units, of which `scale` make one of the element's own.

    A colour has all opacities in its alpha. That of a gradient is the mean of its stops.
    """

    element: Element
    fill: Color | None
    stroke: Color | None
    stroke_width: float
    size: Point
    scale: float
    has_gradient: bool

    def written(self, changes: dict[str, str]) -> str:
        """Its markup, with these attributes in place of its own."""
        return markup_of(self.element, changes)


class Group(NamedTuple):
    """`children` that are text are markup which is to be left as it is."""

    attributes: dict[str, str]
    children: tuple["Group | Shape | str", ...]
    scale: float

    def written(self, write: Callable[["Group"], Iterator[str]]) -> str:
        """Its markup, with what `write` makes of its children."""
        return f"<g {_attributes(self.attributes)}>{''.join(write(self))}</g>"


@lru_cache(maxsize=128)
def shapes_of(markup: PlainSvg, canvas: Point) -> tuple[str, Group]:
    """The markup of all that a drawing defines, and what it draws. Each <use> is replaced by what it shows."""
    tree = SvgTree(markup.document({}))
    defined = (own for own in tree.root.walk() if own.tag in DEFINITIONS and not _is_in_a_definition(own))
    style = _style(tree.root, {"fill": BLACK, "color": BLACK})
    drawn = Group({}, tuple(_children(tree, tree.root.children, style, 1.0, canvas)), 1.0)
    return "".join(map(markup_of, defined)), drawn


def markup_of(element: Element, changes: dict[str, str] | None = None) -> str:
    pieces = [markup_of(child) for child in element.children]
    for place, text in reversed(list(zip(element.text_places, element.text, strict=True))):
        pieces.insert(place, escape(text))
    return f"<{element.tag} {_attributes(element.attributes | (changes or {}))}>{''.join(pieces)}</{element.tag}>"


def _children(
    tree: SvgTree, elements: list[Element], inherited: dict[str, str], scale: float, canvas: Point
) -> Iterator[Group | Shape | str]:
    for element in elements:
        if element.tag in (*DEFINITIONS, "symbol") or element.get("display") == "none":
            continue
        try:
            yield _read(tree, element, _style(element, inherited), scale, canvas)
        except ValueError:  # resvg will make of it what it can
            yield markup_of(element)


def _read(tree: SvgTree, element: Element, style: dict[str, str], scale: float, canvas: Point) -> Group | Shape | str:
    scale *= _scale_of(outline.transform(element.get("transform")))
    if element.tag in GROUPS:
        return _group(tree, element, style, scale, canvas)
    if element.tag not in (*outline.SHAPE_TAGS, "text") or not scale:
        return markup_of(element)
    contours = (
        () if element.tag == "text" else outline.contours(element, np.eye(3), canvas, TOLERANCE * max(canvas) / scale)
    )
    extents = [np.ptp(contour.points, axis=0) * scale for contour in contours]
    width, height = max(extents, key=np.prod, default=np.zeros(2)).tolist()
    fill, stroke = (_color(tree, style, paint) for paint in ("fill", "stroke"))
    stroke_width = scale * outline.length(style.get("stroke-width", "1"), outline.diagonal(canvas))
    fill = fill if width * height or element.tag == "text" else None
    return Shape(
        element, fill, stroke if stroke_width else None, stroke_width, (width, height), scale, "url" in style["fill"]
    )


def _group(tree: SvgTree, element: Element, style: dict[str, str], scale: float, canvas: Point) -> Group:
    content, matrix, shown = element.children, np.eye(3), element
    if element.tag == "use":
        shown = tree.find(element.href) or element
        content = shown.children if shown.tag in ("symbol", "svg") else [shown] if shown is not element else []
    if element.tag in ("use", "svg"):
        matrix = outline.shift(element, canvas) @ outline.viewport(shown, element, canvas)
    if shown is not element and shown.tag in ("symbol", "svg"):
        style = _style(shown, style)
    placing = f"{element.get('transform')} matrix({' '.join(map(str, matrix[:2].T.ravel().tolist()))})"
    kept = {name: value for name, value in element.attributes.items() if name not in _PLACING}
    passed_on = {name: value for name, value in style.items() if name in INHERITED}
    children = _children(tree, content, style, scale * _scale_of(matrix), canvas)
    return Group(kept | passed_on | {"transform": placing}, tuple(children), scale * _scale_of(matrix))


def _style(element: Element, inherited: dict[str, str]) -> dict[str, str]:
    """What an element has and passes on, with the product of its own opacity and all above it."""
    own = {name: value for name, value in element.attributes.items() if name in INHERITED}
    opacity = _share(inherited.get("opacity")) * _share(element.get("opacity"))
    return inherited | own | {"opacity": str(opacity)}


def _color(tree: SvgTree, style: dict[str, str], paint: str) -> Color | None:
    written = style.get(paint, "none")
    if server := tree.find(written):
        stops = [own for own in (tree.find(server.href) or server).walk() if own.tag == "stop"]
        colors = [
            np.multiply(_plain(own.get("stop-color", BLACK), style), (1, 1, 1, _share(own.get("stop-opacity"))))
            for own in stops
        ]
        red, green, blue, alpha = np.mean(colors, axis=0).tolist() if colors else (0.5, 0.5, 0.5, 1.0)
    elif written == "currentColor" or written.startswith("rgba("):
        red, green, blue, alpha = _plain(written, style)
    else:
        return None
    alpha *= _share(style.get(f"{paint}-opacity")) * _share(style["opacity"])
    return (red, green, blue, alpha) if alpha else None


def _plain(written: str, style: dict[str, str]) -> Color:
    return from_rgba(style["color"] if written == "currentColor" else written)


def _share(written: str | None) -> float:
    with suppress(ValueError):
        return min(max(outline.length(written or "1", 1.0), 0.0), 1.0)
    return 1.0


def _scale_of(matrix: Floats) -> float:
    return math.sqrt(abs(np.linalg.det(matrix[:2, :2])))


def _is_in_a_definition(element: Element) -> bool:
    parent = element.parent
    return parent is not None and (parent.tag in DEFINITIONS or _is_in_a_definition(parent))


def _attributes(attributes: dict[str, str]) -> str:
    return " ".join(f'{name}="{escape(value)}"' for name, value in attributes.items())
