r"""Reads the markup of a text: **bold**, *italic* and [coloured]{tomato}, or the tags that HTML has for those.

A backslash keeps a sign as it is: \*.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from stickstage.formats.graphics.inks import Paint
from stickstage.formats.picture.color import read_color

_TOKEN = re.compile(
    r"\\(?P<escaped>[\\*\[\]{}<])|(?P<stars>\*{1,3})|(?P<opens>\[)|\](?:\{(?P<color>[^{}\n]*)\})?"
    r"|<(?P<closes>/)?(?P<tag>b|strong|i|em|span|font)(?P<attributes>\s[^<>]*)?>"
)
_TAG_COLOR = re.compile(r"""(?<![\w-])color\s*[=:]\s*["']?([^"';]+)""")
_TAG_STYLES = {"b": "bold", "strong": "bold", "i": "italic", "em": "italic"}
_ACCENT = re.compile(r"accent ?([1-9]\d?)?")
_BOLD, _ITALIC = "**", "*"


class Style(NamedTuple):
    """How one character is set. Without a `paint` it has that of the whole text."""

    bold: bool = False
    italic: bool = False
    paint: Paint | None = None


class StyledText(NamedTuple):
    """A text without its markup, and a style for each of its characters."""

    text: str
    styles: tuple[Style, ...]

    @property
    def has_bold(self) -> bool:
        return any(style.bold for style in self.styles)


@lru_cache(maxsize=1024)
def styled(text: str, markup: bool) -> StyledText:
    """Without `markup`, every character is itself. So is a sign that opens nothing, or is never closed.

    Raises InputError for an unknown colour.
    """
    if not markup:
        return StyledText(text, (Style(),) * len(text))
    styles, dropped = [Style()] * len(text), set[int]()
    brackets: list[int] = []
    opened: dict[str, int] = {}  # where the stars are that are waiting to be closed
    tags: dict[str, list[re.Match[str]]] = {}  # likewise, by their names

    def restyle(start: int, end: int, **changes: bool) -> None:
        styles[start:end] = [style._replace(**changes) for style in styles[start:end]]

    def repaint(start: int, end: int, color: str) -> None:
        """But for any span within it that has a colour already."""
        paint = _paint(color)
        styles[start:end] = [own._replace(paint=paint) if own.paint is None else own for own in styles[start:end]]

    for token in _TOKEN.finditer(text):
        start, end = token.span()
        if token["escaped"]:
            dropped.add(start)
        elif token["opens"]:
            brackets.append(start)
        elif token["stars"]:
            may_close, may_open = text[max(start - 1, 0) : start].strip(), text[end : end + 1].strip()
            for stars in [_BOLD, _ITALIC] if len(token[0]) == 3 else [token[0]]:
                if stars in opened and may_close:
                    first = opened.pop(stars)
                    restyle(first, end, **{"bold" if stars == _BOLD else "italic": True})
                    dropped.update(range(first, first + len(stars)), range(start, start + len(stars)))
                elif may_open:
                    opened[stars] = start
                start += len(stars)
        elif token["tag"]:
            waiting = tags.setdefault(token["tag"], [])
            if not token["closes"]:
                waiting.append(token)
            elif waiting:
                opening = waiting.pop()
                if token["tag"] in _TAG_STYLES:
                    restyle(opening.end(), start, **{_TAG_STYLES[token["tag"]]: True})
                if color := _TAG_COLOR.search(opening["attributes"] or ""):
                    repaint(opening.end(), start, color[1])
                dropped.update(range(*opening.span()), range(start, end))
        elif brackets:
            first = brackets.pop()
            if token["color"] is not None:
                repaint(first, end, token["color"])
                dropped.update([first], range(start, end))
    kept = [offset for offset in range(len(text)) if offset not in dropped]
    return StyledText("".join(text[offset] for offset in kept), tuple(styles[offset] for offset in kept))


def _paint(written: str) -> Paint:
    """A CSS colour, or one of the theme's: `muted`, `ink`, `accent`, `accent2` and so on."""
    name = written.strip().casefold()
    if accent := _ACCENT.fullmatch(name):
        return int(accent[1] or 1) - 1
    return "muted" if name == "muted" else "ink" if name == "ink" else read_color(written)
