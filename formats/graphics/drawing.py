"""The display list: a drawing is marks, back to front. All are immutable, so what is made from one can be cached.

Lengths are in the drawing's own unit, with y up. A prop's is in metres from its middle.
"""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from stickstage.formats.graphics import paths
from stickstage.formats.graphics.inks import LEGIBLE_CONTRAST, Inks, Paint, contrast
from stickstage.formats.graphics.paths import Contour
from stickstage.formats.picture.reading import Picture
from stickstage.protocol.scene.values import Box, Point

if TYPE_CHECKING:
    from stickstage.formats.text.shaping import Glyph

HALO_EM = 0.07  # how far a halo reaches beyond its letters


class Shape(Struct, frozen=True, cache_hash=True):
    """Contours that are filled, and then stroked with round caps and joins. A fill closes any that are open."""

    contours: tuple[Contour, ...]
    fill: Paint | None = None
    stroke: Paint | None = None
    width: float = 0.0  # of the stroke
    fill_opacity: float = 1.0
    stroke_opacity: float = 1.0
    even_odd: bool = False  # the rule for what is inside; otherwise it is non-zero
    keeps_fill: bool = False  # a theme neither pales its fill nor draws a line round it, as it does to most


class GlyphRun(Struct, frozen=True, cache_hash=True):
    """Glyphs on one baseline, in the order in which they are read, and the `text` that they spell."""

    glyphs: tuple["Glyph", ...]
    text: str = ""


class Lettering(Struct, frozen=True, cache_hash=True):
    """A run at the font size `em`, with its origin `at` a point, about which it is turned by `angle` radians.

    Emoji keep their own colours. A `halo` sets it off from what is behind.
    """

    run: GlyphRun
    at: Point
    em: float
    ink: Paint = "main"
    halo: Paint | None = None
    opacity: float = 1.0
    angle: float = 0.0

    def place(self, point_em: Point) -> Point:
        """Where a point of the run is in the drawing."""
        cos, sin = self.em * math.cos(self.angle), self.em * math.sin(self.angle)
        return self.at[0] + cos * point_em[0] - sin * point_em[1], self.at[1] + sin * point_em[0] + cos * point_em[1]


class PlacedPicture(Struct, frozen=True, cache_hash=True):
    """A picture, stretched over a box. `color` is an SVG's currentColor."""

    picture: Picture
    box: Box
    color: Paint | None = None
    opacity: float = 1.0


Mark = Shape | Lettering | PlacedPicture


class Drawing(Struct, frozen=True, cache_hash=True):
    """`main` is what the role "main" stands for in a prop that has no colour of its own."""

    marks: tuple[Mark, ...] = ()
    main: Paint = "ink"


def moved(marks: Iterable[Mark], by: Point = (0.0, 0.0), scale: float = 1.0) -> list[Mark]:
    """The marks scaled about the origin, and then shifted."""

    def move(point: Point) -> Point:
        return point[0] * scale + by[0], point[1] * scale + by[1]

    def moved_one(mark: Mark) -> Mark:
        if isinstance(mark, Shape):
            return replace(mark, contours=tuple(each.mapped(move) for each in mark.contours), width=mark.width * scale)
        if isinstance(mark, Lettering):
            return replace(mark, at=move(mark.at), em=mark.em * scale)
        return replace(mark, box=(*move(mark.box[:2]), *move(mark.box[2:])))

    return list(map(moved_one, marks))


def faded(marks: Iterable[Mark], opacity: float) -> list[Mark]:
    """The marks with their opacities multiplied. At 0 there are none."""
    if not 0 < opacity < 1:
        return list(marks) if opacity > 0 else []
    return [
        replace(mark, fill_opacity=mark.fill_opacity * opacity, stroke_opacity=mark.stroke_opacity * opacity)
        if isinstance(mark, Shape)
        else replace(mark, opacity=mark.opacity * opacity)
        for mark in marks
    ]


@lru_cache(maxsize=64)
def legible(drawing: Drawing, inks: Inks) -> Drawing:
    """Lettering in the paper's colour, as a value within a bar is, takes the ink if its halo is too like the paper."""

    def is_lost(mark: Lettering) -> bool:
        if mark.ink != "paper" or mark.halo is None:
            return False
        on_paper, on_ink = (contrast(color, inks.color_of(mark.halo)) for color in (inks.paper, inks.ink))
        return on_paper < min(LEGIBLE_CONTRAST, on_ink)

    marks = (replace(own, ink="ink") if isinstance(own, Lettering) and is_lost(own) else own for own in drawing.marks)
    return replace(drawing, marks=tuple(marks))


def bounds(marks: Iterable[Mark]) -> Box:
    """A box round all that the marks paint, but for halos. With no marks it is the origin."""
    lefts, bottoms, rights, tops = zip(*(list(map(_bounds_of, marks)) or [(0.0, 0.0, 0.0, 0.0)]), strict=True)
    return min(lefts), min(bottoms), max(rights), max(tops)


@lru_cache(maxsize=4096)
def ink_box(run: GlyphRun) -> Box:
    """A box round a run's glyphs, in ems from its origin."""
    corners = []
    for glyph in run.glyphs:
        box, em = glyph.face.font.get_glyph_extents(glyph.number), glyph.face.units_per_em
        if box and box.width:
            left, top = glyph.x_em + box.x_bearing / em, glyph.y_em + box.y_bearing / em
            corners += [(left, top), (left + box.width / em, top + box.height / em)]
    return _around(corners or [(0.0, 0.0)])


def _bounds_of(mark: Mark) -> Box:
    if isinstance(mark, PlacedPicture):
        return mark.box
    if isinstance(mark, Lettering):
        left, bottom, right, top = ink_box(mark.run)
        return _around([mark.place((x, y)) for x in (left, right) for y in (bottom, top)])
    (left, bottom, right, top), reach = paths.bounds(mark.contours), mark.width / 2
    return left - reach, bottom - reach, right + reach, top + reach


def _around(points: list[Point]) -> Box:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)
