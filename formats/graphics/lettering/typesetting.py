"""Sets a text in rows, in any script, and places them in a drawing."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from stickstage.formats.graphics.drawing import GlyphRun, Lettering
from stickstage.formats.graphics.inks import Paint
from stickstage.formats.graphics.lettering.markup import Style, StyledText, styled
from stickstage.formats.text.direction import BidiRow, rows_of
from stickstage.formats.text.fonts.faces import FontFace
from stickstage.formats.text.fonts.typefaces import Typeface
from stickstage.formats.text.shaping import shape, width_em
from stickstage.formats.text.words import letters
from stickstage.formats.text.wrapping import LEADING, fitted_lines, printable, wrap
from stickstage.protocol.scene.graphics import Align, TextStyle
from stickstage.protocol.scene.values import Point

ELLIPSIS = "…"
ACROSS: dict[Align, float] = {"left": 0.0, "center": 0.5, "right": 1.0}


class Setting(NamedTuple):
    """How a text is set. With `tabular` all digits are equally wide, so that a number keeps still as it counts."""

    typeface: Typeface
    markup: bool = False
    bold: bool | None = None
    italic: bool = False
    tabular: bool = False

    @classmethod
    def of(cls, style: TextStyle, typeface: Typeface) -> "Setting":
        return cls(typeface, style.markup, style.bold, style.italic)

    def among(self, *texts: str) -> "Setting":
        """For texts that are seen together. They are bold by default, unless any has bold words that must stand out."""
        has_bold = any(styled(text, self.markup).has_bold for text in texts)
        return self._replace(bold=not has_bold) if self.bold is None else self

    def face(self, style: Style) -> FontFace:
        bold, italic = style.bold or self.bold is not False, style.italic != self.italic
        return self.typeface.face(bold=bold, italic=italic, stands_out=style.bold)


class TypesetRow(NamedTuple):
    """Its runs in the order in which they are read, each with any paint of its own."""

    runs: tuple[tuple[GlyphRun, Paint | None], ...]
    width_em: float


class Paragraph(NamedTuple):
    """Rows of text, measured in ems. Capitals stand in the middle of their row's height."""

    rows: tuple[TypesetRow, ...]
    cap_height_em: float

    @property
    def width_em(self) -> float:
        return max((row.width_em for row in self.rows), default=0.0)

    @property
    def height_em(self) -> float:
        return len(self.rows) * LEADING

    def marks(
        self,
        at: Point,
        em: float,
        ink: Paint = "main",
        *,
        align: Align = "center",
        down: float = 0.5,
        halo: Paint | None = None,
        angle: float = 0.0,
    ) -> list[Lettering]:
        """The rows, aligned on the x of `at`. Its y is that share of the way `down` them. They turn about it."""
        cos, sin, marks = em * math.cos(angle), em * math.sin(angle), []
        for number, row in enumerate(self.rows):
            x = -ACROSS[align] * row.width_em
            y = down * self.height_em - (number + 0.5) * LEADING - self.cap_height_em / 2
            origin = at[0] + cos * x - sin * y, at[1] + sin * x + cos * y
            marks += [
                Lettering(run, origin, em, ink if own is None else own, halo, angle=angle) for run, own in row.runs
            ]
        return marks


@lru_cache(maxsize=4096)
def typeset(text: str, setting: Setting, limit_em: float = math.inf, *, evenly: bool = True) -> Paragraph:
    """The text in rows no wider than `limit_em`: as even as can be, or without `evenly` each as full as can be."""
    marked, setting = styled(text, setting.markup), setting.among(text)
    return _set(marked, wrap(marked.text, limit_em, _widest_face(marked, setting), evenly=evenly), setting)


@lru_cache(maxsize=1024)
def typeset_to_fit(text: str, setting: Setting, size: Point) -> tuple[Paragraph, float]:
    """The text as large as fits in a box, and its font size."""
    marked, setting = styled(text, setting.markup), setting.among(text)
    lines, em = fitted_lines(marked.text, *size, _widest_face(marked, setting))
    return _set(marked, lines, setting), em


def shortened(text: str, setting: Setting, limit_em: float) -> Paragraph:
    """A text without markup on one row, cut short with an ellipsis if it is wider than `limit_em`."""
    face, text = setting.face(Style()), " ".join(printable(text).split())
    if width_em(text, face) > limit_em:
        kept = letters(text)[: math.ceil(8 * limit_em)]  # no letter is narrower than an eighth
        while len(kept) > 1 and width_em("".join(kept) + ELLIPSIS, face) > limit_em:
            kept.pop()
        text = "".join(kept).rstrip() + ELLIPSIS
    return typeset(text, setting)


def _widest_face(marked: StyledText, setting: Setting) -> FontFace:
    """The font to wrap by, so that no row comes out too wide."""
    return setting.face(Style(bold=marked.has_bold))


def _set(marked: StyledText, lines: Sequence[str], setting: Setting) -> Paragraph:
    rows = zip(rows_of(lines, marked.text), _styles_of(lines, marked), strict=True)
    return Paragraph(tuple(_row(row, styles, setting) for row, styles in rows), setting.typeface.cap_height_em)


def _styles_of(lines: Sequence[str], marked: StyledText) -> Iterator[list[Style]]:
    """The styles of the characters of each line, which differ from the text's only in their white space."""
    offset = 0
    for line in lines:
        styles = []
        for character in line:
            if character != " ":
                offset = marked.text.index(character, offset)
            styles.append(marked.styles[offset])
            offset += 1
        yield styles


def _row(row: BidiRow, styles: list[Style], setting: Setting) -> TypesetRow:
    shaped = shape(row, [setting.face(style) for style in styles], tabular=setting.tabular)
    in_reading_order = sorted(shaped.glyphs, key=lambda glyph: glyph.cluster)
    runs = []
    for paint, stretch in groupby(in_reading_order, lambda glyph: styles[glyph.cluster].paint):
        glyphs = tuple(stretch)
        after = min((own.cluster for own in in_reading_order if own.cluster > glyphs[-1].cluster), default=None)
        runs.append((GlyphRun(glyphs, row.text[glyphs[0].cluster : after]), paint))
    return TypesetRow(tuple(runs), shaped.width_em)
