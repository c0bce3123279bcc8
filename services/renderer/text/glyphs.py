"""Paints glyphs: letters in one ink, and emoji in their own colours."""

import io
import math
from collections.abc import Iterable

import numpy as np
import uharfbuzz as hb
from PIL import Image

from stickstage.formats.text.shaping import Glyph

Placed = tuple[Glyph, float, float]
"""A glyph, and where its origin is in an image: in pixels from the left, and from the top."""


def coverage(glyphs: Iterable[Placed], em_px: float, size: tuple[int, int]) -> Image.Image:
    """An image of one channel, which is 255 inside the glyphs' outlines."""
    raster = hb.RasterDraw()
    raster.extents = hb.RasterExtents(0, 0, *size, 0)
    for glyph, x, y in glyphs:
        scale = em_px / glyph.face.units_per_em
        raster.transform = (scale, 0, 0, -scale, x, y)
        raster.draw_glyph(glyph.face.font, glyph.number)
    drawn = raster.render()
    return Image.frombytes("L", size, drawn.buffer, "raw", "L", drawn.extents.stride)


def paint_emoji(image: Image.Image, placed: Placed, em_px: float) -> None:
    """Lays a glyph of a colour font over an RGBA image. The font may hold it as a PNG or as layers of outlines."""
    glyph, x, y = placed
    font, scale = glyph.face.font, em_px / glyph.face.units_per_em
    box = font.get_glyph_extents(glyph.number)
    if not (box and box.width and box.height):
        return
    size = max(round(box.width * scale), 1), max(round(-box.height * scale), 1)
    if png := font.get_glyph_color_png(glyph.number).data:
        picture = Image.open(io.BytesIO(png), formats=["PNG"]).convert("RGBA").resize(size, Image.Resampling.LANCZOS)
    else:
        raster = hb.RasterPaint()
        raster.transform = (scale, 0, 0, -scale, -box.x_bearing * scale, box.y_bearing * scale)
        raster.extents = hb.RasterExtents(0, 0, *size, 0)
        raster.paint_glyph(font, glyph.number)
        painted = raster.render()
        picture = Image.frombytes("RGBA", size, painted.buffer, "raw", "BGRa", painted.extents.stride)
    image.alpha_composite(picture, (round(x + box.x_bearing * scale), round(y - box.y_bearing * scale)))


def thickened(mask: Image.Image, radius_px: float) -> Image.Image:
    """An image of one channel, with its shapes grown all round: each pixel takes the greatest value within a disc."""
    reach = round(radius_px)
    widened = np.array(mask)
    grown, half_width = widened.copy(), 0
    # The disc is a stack of rows, each wider than the one beyond it.
    for rise in range(reach, -1, -1):
        while half_width < round(math.sqrt(max(radius_px**2 - rise**2, 0))):
            widened[:, 1:] = np.maximum(widened[:, 1:], widened[:, :-1])
            widened[:, :-1] = np.maximum(widened[:, :-1], widened[:, 1:])
            half_width += 1
        rows = len(grown) - rise
        np.maximum(grown[rise:], widened[:rows], out=grown[rise:])
        np.maximum(grown[:rows], widened[rise:], out=grown[:rows])
    return Image.fromarray(grown)
