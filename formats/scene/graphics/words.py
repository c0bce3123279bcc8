"""The records of a `text`, a `formula` and a `list`."""

from collections.abc import Callable
from contextlib import suppress

from stickstage.formats.document.values import coerce
from stickstage.formats.graphics.lettering.markup import styled
from stickstage.formats.graphics.props import lists, texts
from stickstage.formats.scene.graphics import sizing
from stickstage.formats.scene.graphics.source import Source, within
from stickstage.protocol.errors import InputError
from stickstage.protocol.scene import graphics as g
from stickstage.protocol.scene.values import Point

TEXT_FONT_M, LIST_FONT_M, FORMULA_FONT_M = 0.3, 0.3, 0.45  # by default


def read_text(source: Source) -> g.Graphic:
    entry, style = source.entry, source.style
    graphic = g.TextGraphic(size=source.title_size, text=entry.text.strip(), style=style, fill=entry.fill)
    if not (entry.font_size or entry.width):
        return graphic
    own, font = _all_texts(source, lambda text: styled(text, style.markup)), source.typeface

    def needs(trial: g.TextGraphic) -> Point:
        return sizing.largest(texts.text_size(text, trial.style, font) for text in own or [""])

    return source.measured(graphic, TEXT_FONT_M, needs)


def read_formula(source: Source) -> g.Graphic:
    entry, style = source.entry, source.style
    if not entry.text.strip():
        raise InputError("say what it reads, in LaTeX, as in text: 'E = mc^2'")
    with within(("text",)):
        texts.formula_size(entry.text, 1.0)
    own = _all_texts(source, lambda text: texts.formula_size(text, 1.0))

    def needs(trial: g.FormulaGraphic) -> Point:
        return sizing.largest(texts.formula_size(text, trial.style.font_size) for text in own)

    return source.measured(
        g.FormulaGraphic(size=(0, 0), text=own[0], style=style, fill=entry.fill), FORMULA_FONT_M, needs
    )


def read_list(source: Source) -> g.Graphic:
    entry, style = source.entry, source.style
    if not entry.items:
        raise InputError("say what it lists, as in items: [First, Second]")
    if (blank := next((index for index, item in enumerate(entry.items) if not item.strip()), None)) is not None:
        raise InputError("this item is empty", ("items", blank))
    if (entry.shown or 0) > len(entry.items):
        raise InputError(f"it has only {len(entry.items)} items", ("shown",))
    graphic = g.ListGraphic(
        size=(0, 0),
        text=entry.text.strip(),
        style=style,
        fill=entry.fill,
        items=tuple(item.strip() for item in entry.items),
        bullet=entry.bullet or "dot",
        shown=0 if entry.shown is None and source.told("next") else entry.shown,
    )

    def needs(trial: g.ListGraphic) -> Point:
        width, height = lists.laid_out(trial, source.typeface).size
        return width * trial.style.font_size, height * trial.style.font_size

    return source.measured(graphic, LIST_FONT_M, needs)


def _all_texts(source: Source, check: Callable[[str], object]) -> list[str]:
    """Its own, and those that the script gives it. One of those that fails the `check` is its action's to report."""
    found = [source.entry.text.strip()]
    for told in source.told("set_text", "text"):
        with suppress(InputError):
            check(text := coerce(told.main, str).strip())
            found.append(text)
    return list(filter(None, found))
