"""A block of text: centred rows at one size, and their picture."""

import math
from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from PIL import Image

from stickstage.formats.text.direction import BidiRow, rows_of
from stickstage.formats.text.fonts.faces import FontFace
from stickstage.formats.text.shaping import shape, width_em
from stickstage.formats.text.wrapping import LEADING, fitted_lines
from stickstage.protocol.schemas import Color
from stickstage.services.renderer.text import glyphs

# In ems.
BASELINE = 0.95  # below the top of a row
BLEED = 0.5  # left blank around a block, for accents, overhangs and the stacked consonants of Khmer


class Halo(NamedTuple):
    """An outline round letters and emoji, which sets them off from any background."""

    color: Color
    width_em: float


class Block(NamedTuple):
    """Rows of text, centred, at a font size of `em_px`. Without a `face`, they are in FiraGO Bold."""

    rows: tuple[BidiRow, ...]
    em_px: float
    width_px: float
    face: FontFace | None = None

    @classmethod
    def of(cls, rows: Sequence[BidiRow], em_px: float, face: FontFace | None = None) -> "Block":
        return cls(tuple(rows), em_px, max(width_em(row.text, face) for row in rows) * em_px, face)

    @classmethod
    def plain(cls, text: str, em_px: float, face: FontFace | None = None) -> "Block":
        """The text on one row."""
        return cls.of(rows_of([text], text), em_px, face)

    @property
    def lines(self) -> list[str]:
        return [row.text for row in self.rows]

    @property
    def height_px(self) -> float:
        return len(self.rows) * LEADING * self.em_px

    def rasterise(self, zoom: float, ink: Color, halo: Halo | None = None) -> Image.Image:
        """An RGBA image, with the block in the middle and a clear border all round. Emoji keep their own colours."""
        size, rows = self.laid_out(zoom, halo)
        return painted([([glyph for row in rows for glyph in row], ink)], self.em_px * zoom, size, halo)

    def laid_out(self, zoom: float, halo: Halo | None) -> tuple[tuple[int, int], list[list[glyphs.Placed]]]:
        """The size of that image, and where the glyphs of each row are in it."""
        em = self.em_px * zoom
        border = (BLEED + (halo.width_em if halo else 0)) * em + 1
        width, height = (2 * math.ceil(side * zoom / 2 + border) for side in (self.width_px, self.height_px))
        top_px, rows = (height - self.height_px * zoom) / 2, []
        for number, row in enumerate(shape(row, self.face) for row in self.rows):
            left = width / 2 - row.width_em * em / 2
            baseline = round(top_px + (number * LEADING + BASELINE) * em)
            rows.append([(glyph, left + glyph.x_em * em, baseline - glyph.y_em * em) for glyph in row.glyphs])
        return (width, height), rows


def painted(
    inked: Sequence[tuple[Sequence[glyphs.Placed], Color]], em_px: float, size: tuple[int, int], halo: Halo | None
) -> Image.Image:
    """An RGBA image of some lots of glyphs, each in its ink."""
    layers = []
    for placed, ink in inked:
        letters = [each for each in placed if not each[0].face.is_color]
        layers.append(_inked(glyphs.coverage(letters, em_px, size) if letters else Image.new("L", size), ink))
        for emoji in (each for each in placed if each[0].face.is_color):
            glyphs.paint_emoji(layers[-1], emoji, em_px)
    image = reduce(Image.alpha_composite, layers)
    if halo:
        outline = glyphs.thickened(image.getchannel("A"), halo.width_em * em_px)
        image = Image.alpha_composite(_inked(outline, halo.color), image)

    bordered = Image.new("RGBA", size)
    bordered.paste(image.crop((1, 1, size[0] - 1, size[1] - 1)), (1, 1))
    return bordered


def fitted(text: str, width_px: float, height_px: float, face: FontFace | None = None) -> Block:
    """The text as large as fits in a box, with no word broken if that can be helped."""
    lines, em_px = fitted_lines(text, width_px, height_px, face)
    return Block.of(rows_of(lines, text), em_px, face)


def _inked(coverage: Image.Image, ink: Color) -> Image.Image:
    red, green, blue = (round(255 * part) for part in ink[:3])
    image = Image.new("RGBA", coverage.size, (red, green, blue))
    image.putalpha(coverage)
    return image
