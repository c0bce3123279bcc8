"""A block of speech that follows the word being said, in one of the styles that do."""

from bisect import bisect_right
from itertools import accumulate
from typing import NamedTuple

from msgspec import structs
from PIL import Image, ImageDraw

from stickstage.formats.text.words import words_of
from stickstage.protocol.scene.theme import SpeechStyleName
from stickstage.protocol.schemas import Color
from stickstage.protocol.tables import Speech
from stickstage.services.renderer.gl.palette import INK, WHITE, is_dark
from stickstage.services.renderer.text import Block, Halo, glyphs
from stickstage.services.renderer.text.blocks import painted

FOLLOWING = ("highlight", "karaoke", "pill", "reveal")

# In ems.
PILL_BESIDE, PILL_ABOVE, PILL_BELOW, PILL_CORNER = 0.11, 0.95, 0.27, 0.22
PILL_SMOOTHING = 3  # times the size, at which its corners are drawn


class Spoken(NamedTuple):
    """The word runs from `first` until `after`, which count the block's characters but for white space."""

    block: Block
    style: SpeechStyleName
    color: Color
    first: int
    after: int

    def rasterise(self, zoom: float, ink: Color, halo: Halo | None = None) -> Image.Image:
        """As `Block.rasterise`."""
        size, rows = self.block.laid_out(zoom, halo)
        em_px, counted = self.block.em_px * zoom, 0
        before, now, later = list[glyphs.Placed](), list[glyphs.Placed](), list[glyphs.Placed]()
        for text, row in zip(self.block.lines, rows, strict=True):
            counts = list(accumulate(map(_is_printed, text), initial=counted))
            for placed in (own for own in row if _is_printed(text[own[0].cluster])):
                count = counts[placed[0].cluster]
                (before if count < self.first else now if count < self.after else later).append(placed)
            counted = counts[-1]
        if self.style == "reveal":
            return painted([(before + now, ink)], em_px, size, halo)
        if self.style == "pill":
            word = painted([(now, WHITE if is_dark(self.color) else INK)], em_px, size, None)
            rest = painted([(before + later, ink)], em_px, size, halo)
            return Image.alpha_composite(Image.alpha_composite(_pills(now, em_px, size, self.color), rest), word)
        lit, plain = (before + now, later) if self.style == "karaoke" else (now, before + later)
        return painted([(plain, ink), (lit, self.color)], em_px, size, halo)


def following(
    block: Block, line: Speech, skipped: int, tick: float, style: SpeechStyleName | None, color: Color
) -> Block | Spoken:
    """A block of a line at a tick. `skipped` is how many printed characters of the line come before the block."""
    if style is None or style not in FOLLOWING:
        return block
    first, after = spoken_span(line, tick)
    return Spoken(block, style, color, first - skipped, after - skipped)


def spoken_span(line: Speech, tick: float) -> tuple[int, int]:
    """The printed characters of the word that is being said, which it is until the next one begins."""
    words = words_of(line)
    begun = bisect_right(words, tick - line.start, key=lambda word: word.start)
    first, after = words[begun - 1][:2] if begun else (0, 0)
    return printed_count(line.text[:first]), printed_count(line.text[:after])


def printed_count(text: str) -> int:
    """How many of its characters are not white space, which wrapping changes."""
    return sum(map(_is_printed, text))


def in_capitals(line: Speech) -> Speech:
    """The same words at the same times. A capital may be more characters than its letter, as SS is."""
    offsets = list(accumulate((len(character.upper()) for character in line.text), initial=0))
    words = tuple(word._replace(first=offsets[word.first], after=offsets[word.after]) for word in words_of(line))
    return structs.replace(line, text=line.text.upper(), words=words)


def _is_printed(character: str) -> bool:
    return not character.isspace() and not (character < " " or "\x7f" <= character < "\xa0")


def _pills(word: list[glyphs.Placed], em_px: float, size: tuple[int, int], color: Color) -> Image.Image:
    """A rounded box behind the word, on each row that it is on."""
    mask = Image.new("L", size)
    for baseline in {round(y + glyph.y_em * em_px) for glyph, _, y in word}:
        row = [(glyph, x) for glyph, x, y in word if round(y + glyph.y_em * em_px) == baseline]
        ends = [
            x + glyph.face.font.get_glyph_h_advance(glyph.number) * em_px / glyph.face.units_per_em for glyph, x in row
        ]
        left, top = round(min(x for _, x in row) - PILL_BESIDE * em_px), round(baseline - PILL_ABOVE * em_px)
        width, height = round(max(ends) + PILL_BESIDE * em_px) - left, round((PILL_ABOVE + PILL_BELOW) * em_px)
        pill = Image.new("L", (PILL_SMOOTHING * max(width, 1), PILL_SMOOTHING * height))
        ImageDraw.Draw(pill).rounded_rectangle((0, 0, *pill.size), PILL_SMOOTHING * PILL_CORNER * em_px, 255)
        mask.paste(pill.reduce(PILL_SMOOTHING), (left, top))
    image = Image.new("RGBA", size, tuple(round(255 * channel) for channel in color))
    image.putalpha(mask)
    return image
