"""A block of text: centred rows at one size, and their picture."""

import math
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from PIL import Image

from stickstage.formats.text.direction import BidiRow, rows_of
from stickstage.formats.text.fonts.faces import FontFace
from stickstage.formats.text.shaping import shape, width_em
from stickstage.formats.text.wrapping import printable, wrap
from stickstage.protocol.scene import Color
from stickstage.services.renderer.text import glyphs

# In ems.
LEADING = 1.22
BASELINE = 0.95  # below the top of a row
BLEED = 0.5  # left blank around a block, for accents, overhangs and the stacked consonants of Khmer

LONGEST_UNBROKEN_EM = 10.0
FITTING_TRIALS = 14
FITTING_SLACK = 0.94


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
        em = self.em_px * zoom
        border = (BLEED + (halo.width_em if halo else 0)) * em + 1
        width, height = (2 * math.ceil(side * zoom / 2 + border) for side in (self.width_px, self.height_px))
        placed = self._placed(em, width / 2, (height - self.height_px * zoom) / 2)

        letters = [each for each in placed if not each[0].face.is_color]
        image = _inked(glyphs.coverage(letters, em, (width, height)), ink)
        for emoji in (each for each in placed if each[0].face.is_color):
            glyphs.paint_emoji(image, emoji, em)
        if halo:
            outline = glyphs.thickened(image.getchannel("A"), halo.width_em * em)
            image = Image.alpha_composite(_inked(outline, halo.color), image)

        bordered = Image.new("RGBA", image.size)
        bordered.paste(image.crop((1, 1, width - 1, height - 1)), (1, 1))
        return bordered

    def _placed(self, em_px: float, middle_px: float, top_px: float) -> list[glyphs.Placed]:
        placed: list[glyphs.Placed] = []
        for number, row in enumerate(shape(row, self.face) for row in self.rows):
            left = middle_px - row.width_em * em_px / 2
            baseline = round(top_px + (number * LEADING + BASELINE) * em_px)
            placed += [(glyph, left + glyph.x_em * em_px, baseline - glyph.y_em * em_px) for glyph in row.glyphs]
        return placed


def fitted(text: str, width_px: float, height_px: float, face: FontFace | None = None) -> Block:
    """The text as large as fits in a box, with no word broken if that can be helped."""
    width = partial(width_em, face=face)
    whole = max(map(width, printable(text).split()), default=1.0)
    longest = min(whole, LONGEST_UNBROKEN_EM)
    trials = (wrap(text, longest * 1.3**step + 0.01, face) or [""] for step in range(FITTING_TRIALS))
    sizes = (
        (min(width_px / max(*map(width, lines), 0.1), height_px / len(lines) / LEADING), lines) for lines in trials
    )
    em_px, lines = max(sizes, key=lambda size: size[0])
    return Block.of(rows_of(lines, text), em_px * FITTING_SLACK, face)


def _inked(coverage: Image.Image, ink: Color) -> Image.Image:
    red, green, blue = (round(255 * part) for part in ink[:3])
    image = Image.new("RGBA", coverage.size, (red, green, blue))
    image.putalpha(coverage)
    return image
