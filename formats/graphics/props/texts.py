"""The drawings of a `text` and a `formula`, and how one text gives way to the next."""

import math
from collections.abc import Callable
from functools import lru_cache

from msgspec.structs import replace

from stickstage.formats.graphics import panels
from stickstage.formats.graphics.drawing import Drawing, Lettering, Mark, faded, moved
from stickstage.formats.graphics.lettering.latex import set_formula
from stickstage.formats.graphics.lettering.typesetting import ACROSS, Paragraph, Setting, typeset, typeset_to_fit
from stickstage.formats.text.fonts.typefaces import Typeface
from stickstage.protocol.easing import progress_of
from stickstage.protocol.scene.graphics import FormulaGraphic, TextGraphic, TextStyle
from stickstage.protocol.scene.values import Point

FORMULA_MARGIN_EM = 0.15  # round its ink
LEAVES_BY = 0.4  # of a change, by when the old text has gone
RISE_EM = 0.25  # how far the old one rises as it goes, and the new one as it comes


def paragraph_of(text: str, style: TextStyle, typeface: Typeface) -> Paragraph:
    """For a style with a font size. Centred rows are made even, and others are filled."""
    limit_em = style.width / style.font_size if style.width else math.inf
    return typeset(text, Setting.of(style, typeface), limit_em, evenly=style.align in (None, "center"))


def text_size(text: str, style: TextStyle, typeface: Typeface) -> Point:
    paragraph = paragraph_of(text, style, typeface)
    return paragraph.width_em * style.font_size, paragraph.height_em * style.font_size


def formula_size(latex: str, font_size: float) -> Point:
    width, height = ((side + 2 * FORMULA_MARGIN_EM) * font_size for side in set_formula(latex).size_em)
    return width, height


@lru_cache(maxsize=8192)
def text_drawing(graphic: TextGraphic, text: str, typeface: Typeface) -> Drawing:
    """It is aligned within its prop's size. One that has outgrown that reaches beyond it."""
    style, (ink, halo), size = graphic.style, panels.inks_on(graphic.fill), graphic.size
    if style.font_size:
        paragraph, em = paragraph_of(text, style, typeface), style.font_size
        needed = panels.padded(text_size(text, style, typeface), em, graphic.fill)
        size = (max(size[0], needed[0]), max(size[1], needed[1])) if graphic.fill else size
    else:
        setting = Setting.of(style, typeface)
        em = typeset_to_fit(text, setting, size)[1]
        paragraph, em = typeset_to_fit(text, setting, panels.padded(size, em, graphic.fill, -1))
    align = style.align or "center"
    x = (ACROSS[align] - 0.5) * panels.padded(size, em, graphic.fill, -1)[0]
    return Drawing((*panels.panel(size, em, graphic.fill), *paragraph.marks((x, 0), em, align=align, halo=halo)), ink)


@lru_cache(maxsize=256)
def formula_drawing(graphic: FormulaGraphic, latex: str) -> Drawing:
    """Without a font size it is as large as fits."""
    ink, halo = panels.inks_on(graphic.fill)
    if not latex:
        return Drawing(tuple(panels.panel(graphic.size, graphic.style.font_size, graphic.fill)), ink)
    size_em = formula_size(latex, 1.0)
    needed_em = panels.padded(size_em, 1.0, graphic.fill)
    em = graphic.style.font_size or min(graphic.size[0] / needed_em[0], graphic.size[1] / needed_em[1])
    size = max(graphic.size[0], needed_em[0] * em), max(graphic.size[1], needed_em[1] * em)
    x = (ACROSS[graphic.style.align or "center"] - 0.5) * (graphic.size[0] - needed_em[0] * em)
    marks = moved(set_formula(latex).marks, (x, 0), em)
    marks = [replace(mark, halo=halo) if isinstance(mark, Lettering) else mark for mark in marks]
    return Drawing((*panels.panel(size, em, graphic.fill), *marks), ink)


def changing(drawing_of: Callable[[str], Drawing], before: str, after: str, share: float) -> Drawing:
    """A drawing on its way from one text to another. What the two have in common stays still."""
    new = drawing_of(after)
    if share >= 1:
        return new
    old = drawing_of(before)
    if share < LEAVES_BY:
        shown, other, away = old, new, progress_of("in", share / LEAVES_BY)
    else:
        shown, other, away = new, old, progress_of("out", (share - LEAVES_BY) / (1 - LEAVES_BY)) - 1
    rise = away * RISE_EM * max((mark.em for mark in shown.marks if isinstance(mark, Lettering)), default=0.0)

    def on_its_way(mark: Mark) -> list[Mark]:
        return [mark] if mark in other.marks else faded(moved([mark], (0, rise)), 1 - abs(away))

    return replace(shown, marks=tuple(own for mark in shown.marks for own in on_its_way(mark)))
