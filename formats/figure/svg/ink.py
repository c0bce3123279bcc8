"""The flat colour that stands for an SVG fill or stroke."""

import re
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from stickstage.formats.picture.color import read_color
from stickstage.formats.picture.svg.properties import BLACK, from_rgba
from stickstage.formats.picture.svg.style import ComputedStyle, StyleSheet
from stickstage.formats.picture.svg.tree import Element, SvgTree
from stickstage.protocol import limits
from stickstage.protocol.schemas import Color

# The template's blue. Most editors cannot paint with currentColor and some replace it, so this means the same.
ACTOR_BLUE = "#5b8fd9"

_FALLBACK = re.compile(r"\) (currentColor|rgba\([-+\d.e, ]+\))$")  # after a url()
_DEFAULTS = {"fill": BLACK, "stroke": "none"}


class Ink(NamedTuple):
    """A paint that shows. `color` is None for the actor's own colour."""

    color: Color | None


class InkReader:
    """Reads fills and strokes. It calls `warn` with a message and a line for each that is not drawn as written."""

    def __init__(self, tree: SvgTree, sheet: StyleSheet, warn: Callable[[str, int], None]) -> None:
        self._tree = tree
        self._sheet = sheet
        self._warn = warn
        self._actor_blue = read_color(ACTOR_BLUE, ())

    def ink(self, element: Element, style: ComputedStyle, paint: str, opacity: float) -> Ink | None:
        """The ink for "fill" or "stroke", or None where nothing shows."""
        text = style.get(paint, _DEFAULTS[paint])
        if text.startswith("context-"):
            self._warn(f"{text} is drawn black", element.line)
            text = BLACK
        color = self._paint_server(element, style, text) if text.startswith("url(") else _color(text, style)
        if color is None or (alpha := color[3] * opacity * read_opacity(style.get(f"{paint}-opacity"))) == 0:
            return None
        if color != self._actor_blue:
            return Ink((*color[:3], alpha))
        if alpha < 1:
            self._warn("opacity is ignored on the actor's colour", element.line)
        return Ink(None)

    def _paint_server(self, element: Element, style: ComputedStyle, text: str) -> Color | None:
        """A gradient's mean colour, or else the fallback that follows the url."""
        server = self._tree.find(text)
        for _ in range(limits.NESTING):
            if server is None or server.children:
                break
            server = self._tree.find(server.href)
        stops = [self._sheet.style_in_place(stop) for stop in (server.children if server else ()) if stop.tag == "stop"]
        if not stops:
            self._warn("a pattern, or a paint from another file, is not drawn", element.line)
            fallback = _FALLBACK.search(text)
            return _color(fallback[1], style) if fallback else None
        if len(stops) > 1:
            self._warn("a gradient is drawn in one colour", element.line)
        colors = np.array([_color(stop.get("stop-color", BLACK), stop) for stop in stops])
        alphas = colors[:, 3] * [read_opacity(stop.get("stop-opacity")) for stop in stops]
        if not alphas.any():
            return None
        red, green, blue = np.average(colors[:, :3], axis=0, weights=alphas).tolist()
        return red, green, blue, float(alphas.mean())


def _color(text: str, style: ComputedStyle) -> Color | None:
    """A colour from an element's style, or None for `none`."""
    return None if text == "none" else from_rgba(style.get("color") if text == "currentColor" else text)


def read_opacity(text: str) -> float:
    """An opacity, from 0 to 1. One that is absent or unreadable is 1, as in a browser."""
    try:
        value = float(text[:-1]) / 100 if text.endswith("%") else float(text or 1)
    except ValueError:
        return 1.0
    return max(0.0, min(1.0, value))
