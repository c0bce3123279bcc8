"""The painter of drawings."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple, cast

import numpy as np

from stickstage.formats.graphics import reveal
from stickstage.formats.graphics.drawing import (
    HALO_EM,
    Drawing,
    GlyphRun,
    Lettering,
    Mark,
    PlacedPicture,
    Shape,
    ink_box,
)
from stickstage.formats.graphics.inks import Inks
from stickstage.formats.graphics.outlines import placed_outline
from stickstage.protocol.scene.values import Point
from stickstage.protocol.schemas import Color
from stickstage.services.renderer.gl import device
from stickstage.services.renderer.gl.painter import Painter
from stickstage.services.renderer.gl.palette import WHITE
from stickstage.services.renderer.graphics import meshes
from stickstage.services.renderer.graphics.textures import RunLayer, Stamp, Textures

ATTRIBUTES = {"lower_left": 2, "across": 2, "up": 2, "color": 4}

# Lettering that is larger than either of these is drawn as shapes, which need no texture and never blur.
LARGEST_EM_PX = 320.0
WIDEST_RUN_PX = 4000.0
LEAST_PX_PER_UNIT = 1e-6


class Placement(NamedTuple):
    """A drawing is scaled, turned anticlockwise by `angle` radians, and put with its origin at a pixel.

    `px_per_unit` is across and up, and is negative across to mirror it.
    """

    origin_px: Point
    px_per_unit: tuple[float, float]
    angle: float = 0.0

    @property
    def scale(self) -> float:
        """The greater of its two."""
        return max(abs(self.px_per_unit[0]), abs(self.px_per_unit[1]))

    def to_px(self, point: Point) -> Point:
        x, y = point[0] * self.px_per_unit[0], point[1] * self.px_per_unit[1]
        cos, sin = math.cos(self.angle), math.sin(self.angle)
        return self.origin_px[0] + cos * x - sin * y, self.origin_px[1] + sin * x + cos * y


class Canvas:
    """Paints drawings in a Painter's frame. All that it keeps is a cache."""

    def __init__(self, painter: Painter) -> None:
        self._painter = painter
        self._textures = Textures()

    def paint(
        self,
        drawing: Drawing,
        placement: Placement,
        inks: Inks,
        *,
        opacity: float = 1.0,
        drawn: float = 1.0,
        typed: float = 1.0,
    ) -> None:
        """Paints a drawing over what is there. `drawn` and `typed` are the shares of it that have been, so far."""
        if opacity <= 0 or min(map(abs, placement.px_per_unit)) < LEAST_PX_PER_UNIT:
            return
        inks = inks.with_main(drawing.main)
        for marks in _batches(reveal.typed(reveal.drawn_on(drawing, drawn), typed)):
            if isinstance(marks[0], Shape):
                self._paint_shapes(cast(tuple[Shape, ...], marks), placement, inks, opacity)
            elif isinstance(marks[0], Lettering):
                self._paint_letterings(cast(tuple[Lettering, ...], marks), placement, inks, opacity)
            else:
                for mark in cast(tuple[PlacedPicture, ...], marks):
                    self._paint_picture(mark, placement, inks, opacity)

    def _paint_shapes(self, shapes: tuple[Shape, ...], placement: Placement, inks: Inks, opacity: float) -> None:
        if len(primitives := meshes.mesh_of(shapes, inks, meshes.pixel_for(placement.scale))):
            cos, sin = math.cos(placement.angle), math.sin(placement.angle)
            matrix = np.array([(cos, -sin), (sin, cos)]) * placement.px_per_unit
            self._painter.paint_once(meshes.in_pixels(primitives, matrix, np.array(placement.origin_px), opacity))

    def _paint_letterings(self, marks: Sequence[Lettering], placement: Placement, inks: Inks, opacity: float) -> None:
        """All the halos go first, so that none covers its neighbour's letters."""
        marks = [mark for mark in marks if self._sees(mark, placement)]
        for mark in marks:
            if inks.sets_off(mark.halo, mark.ink):
                self._paint_layer(mark, "halo", placement, inks, opacity)
        for mark in marks:
            for layer in _inked_layers(mark.run):
                self._paint_layer(mark, layer, placement, inks, opacity)

    def _sees(self, mark: Lettering, placement: Placement) -> bool:
        """Whether any of it may be in the frame."""
        left, bottom, right, top = ink_box(mark.run)
        x, y = placement.to_px(mark.place(((left + right) / 2, (bottom + top) / 2)))
        reach = (math.hypot(right - left, top - bottom) / 2 + HALO_EM) * mark.em * placement.scale + 1
        width, height = self._painter.size
        return right > left and -reach < x < width + reach and -reach < y < height + reach

    def _paint_layer(self, mark: Lettering, layer: RunLayer, placement: Placement, inks: Inks, opacity: float) -> None:
        em_px, (left, _, right, _) = mark.em * placement.scale, ink_box(mark.run)
        is_large = em_px > LARGEST_EM_PX or em_px * (right - left) > WIDEST_RUN_PX
        if is_large and layer != "emoji":
            self._paint_shapes(_as_shapes(mark, layer), placement, inks, opacity)
            return
        paint = mark.halo if layer == "halo" and mark.halo is not None else mark.ink
        for run in _one_by_one(mark.run) if is_large else (mark.run,):
            stamp = self._textures.of_run(run, layer, min(em_px, LARGEST_EM_PX))
            left, bottom, right, top = stamp.box
            corners = [placement.to_px(mark.place(point)) for point in ((left, bottom), (right, bottom), (left, top))]
            self._stamp(stamp, corners, WHITE if layer == "emoji" else inks.color_of(paint), opacity * mark.opacity)

    def _paint_picture(self, mark: PlacedPicture, placement: Placement, inks: Inks, opacity: float) -> None:
        (x, y), width, height = mark.box[:2], mark.box[2] - mark.box[0], mark.box[3] - mark.box[1]
        color = None if mark.color is None else inks.color_of(mark.color)
        stamp = self._textures.of_picture(mark.picture, color, (width * placement.scale, height * placement.scale))
        left, bottom, right, top = stamp.box
        shares = (left, bottom), (right, bottom), (left, top)
        corners = [placement.to_px((x + across * width, y + up * height)) for across, up in shares]
        self._stamp(stamp, corners, WHITE, opacity * mark.opacity)

    def _stamp(self, stamp: Stamp, corners_px: Sequence[Point], color: Color, opacity: float) -> None:
        """`corners_px` are its lower left, its lower right and its upper left."""
        (x, y), (right_x, right_y), (top_x, top_y) = corners_px
        row = [x, y, right_x - x, right_y - y, top_x - x, top_y - y, *color[:3], color[3] * opacity]
        stamp.texture.use()
        device.quads("stamp", "stamp", **ATTRIBUTES).draw(np.array([row], np.float32), self._painter.size)


@lru_cache(maxsize=2048)
def _batches(drawing: Drawing) -> list[tuple[Mark, ...]]:
    """Its marks, in runs of one kind."""
    return [tuple(marks) for _, marks in groupby(drawing.marks, type)]


@lru_cache(maxsize=4096)
def _inked_layers(run: GlyphRun) -> list[RunLayer]:
    return list(dict.fromkeys("emoji" if glyph.face.is_color else "letters" for glyph in run.glyphs))


def _one_by_one(run: GlyphRun) -> list[GlyphRun]:
    """A run for each of its emoji."""
    return [GlyphRun((glyph,)) for glyph in run.glyphs if glyph.face.is_color]


@lru_cache(maxsize=256)
def _as_shapes(mark: Lettering, layer: RunLayer) -> tuple[Shape, ...]:
    outlines = filter(None, (placed_outline(mark, glyph) for glyph in mark.run.glyphs))
    if layer == "letters":
        return tuple(Shape(outline, fill=mark.ink, fill_opacity=mark.opacity) for outline in outlines)
    if not (contours := tuple(contour for outline in outlines for contour in outline)):
        return ()
    return (Shape(contours, stroke=mark.halo, width=2 * HALO_EM * mark.em, stroke_opacity=mark.opacity),)
