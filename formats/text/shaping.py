"""Turns a row of text into glyphs and their places, with HarfBuzz."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import icu
import uharfbuzz as hb

from stickstage.formats.text.direction import BidiRow, rows_of, visual_order
from stickstage.formats.text.fonts import faces, fallback
from stickstage.formats.text.fonts.faces import FontFace

DIGITS = "0123456789"
DIGIT_GAP_EM = 0.015
TABULAR_FEATURES = {"tnum": True, "lnum": True, "kern": False, "calt": False}
COMMON_SCRIPT = "Zyyy"
SCRIPTLESS = (COMMON_SCRIPT, "Zinh", "Zzzz")  # signs and accents, which are shaped with the letters beside them


class Glyph(NamedTuple):
    """`number` is its index in its font. It stands `x_em` from the row's left end, and `y_em` above the baseline.

    `cluster` is the offset in the row's text of the first character that it draws.
    """

    face: FontFace
    number: int
    x_em: float
    y_em: float
    cluster: int = 0


class Shaped(NamedTuple):
    glyphs: list[Glyph]
    width_em: float


class _ShapingRun(NamedTuple):
    """A stretch of a row that has one font, one script and one level."""

    first: int
    length: int
    face: FontFace
    script: str
    level: int


def shape(row: BidiRow, face: FontFace | Sequence[FontFace] | None = None, *, tabular: bool = False) -> Shaped:
    """The row's glyphs, from left to right, in one font or in one for each character. By default it is FiraGO Bold.

    A letter that its font lacks comes from another, and one that no font has is a box. With `tabular`, all digits
    are equally wide.
    """
    preferred = face if isinstance(face, Sequence) else [face or faces.default_face()] * len(row.text)
    runs, glyphs, pen_em = _runs(row, preferred), [], 0.0
    characters = list(map(ord, row.text))
    for run in (runs[index] for index in visual_order([run.level for run in runs])):
        buffer = hb.Buffer()
        buffer.add_codepoints(characters, run.first, run.length)
        buffer.direction = "rtl" if run.level % 2 else "ltr"
        buffer.script = run.script
        hb.shape(run.face.font, buffer, TABULAR_FEATURES if tabular else None)
        em = run.face.units_per_em
        for glyph, place in zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True):
            is_in_a_cell = tabular and row.text[glyph.cluster] in DIGITS
            slack = _digit_cell(run.face) - place.x_advance if is_in_a_cell else 0
            x_em, y_em = pen_em + (place.x_offset + slack / 2) / em, place.y_offset / em
            glyphs.append(Glyph(run.face, glyph.codepoint, x_em, y_em, glyph.cluster))
            pen_em += (place.x_advance + slack) / em
    return Shaped(glyphs, pen_em)


@lru_cache(maxsize=4096)
def width_em(text: str, face: FontFace | None = None) -> float:
    """How wide the text is on one row."""
    return shape(rows_of([text], text)[0], face).width_em


@lru_cache(maxsize=64)
def _digit_cell(face: FontFace) -> int:
    """In the font's units. If its digits differ in width, it is as near their mean as lets no two touch."""
    buffer = hb.Buffer()
    buffer.add_str(DIGITS)
    buffer.guess_segment_properties()
    hb.shape(face.font, buffer, TABULAR_FEATURES)
    advances = [place.x_advance for place in buffer.glyph_positions]
    boxes = (face.font.get_glyph_extents(glyph.codepoint) for glyph in buffer.glyph_infos)
    widest_ink = max((box.width for box in boxes if box), default=0) + DIGIT_GAP_EM * face.units_per_em
    return int(min(max(advances), max(sum(advances) / len(advances), widest_ink)))


def _runs(row: BidiRow, preferred: Sequence[FontFace]) -> list[_ShapingRun]:
    fonts: list[FontFace] = []
    for face, stretch in groupby(preferred):
        fonts += _fonts(row.text[len(fonts) : len(fonts) + len(list(stretch))], face)
    scripts = ["Latn"] * len(row.text) if row.text.isascii() else _scripts(row.text)
    runs, first = [], 0
    for (face, script, level), characters in groupby(zip(fonts, scripts, row.levels, strict=True)):
        runs.append(_ShapingRun(first, len(list(characters)), face, script, level))
        first += runs[-1].length
    return runs


def _fonts(text: str, preferred: FontFace) -> list[FontFace]:
    """The font that draws each character."""
    usual = faces.default_face()
    if preferred is usual and text.isascii():
        return [usual] * len(text)
    return [face or usual for letter, face in fallback.choose(text, preferred) for _ in letter]


def _scripts(text: str) -> list[str]:
    """The four-letter code of each character's script. One that has none takes that of the letter before it."""
    own = [icu.Script.getScript(character).getShortName() for character in text]
    current = next((script for script in own if script not in SCRIPTLESS), COMMON_SCRIPT)
    return [current := current if script in SCRIPTLESS else script for script in own]
