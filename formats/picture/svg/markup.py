"""Rewrites a drawing as the plain, self-contained SVG that resvg is given.

resvg knows little CSS, and paints black what it cannot read. So the cascade is done here, and each element is written
with its properties as attributes.
"""

import re
from collections.abc import Hashable
from functools import lru_cache
from html import escape

from stickstage.formats.picture.svg import embedded
from stickstage.formats.picture.svg.properties import PROPERTIES
from stickstage.formats.picture.svg.style import ComputedStyle, StyleSheet
from stickstage.formats.picture.svg.tree import Element, SvgTree
from stickstage.protocol import limits
from stickstage.protocol.errors import InputError
from stickstage.protocol.schemas import Color

MOST_COPIED_CHARACTERS = 4 * limits.FILE_BYTES
RESTYLINGS_KEPT = 64

_UNDRAWABLE = ("foreignObject", "script", "video", "audio", "iframe")
_NOT_NEEDED = ("style", "metadata", "animate", "animateColor", "animateMotion", "animateTransform", "set")
GRAPHICS = ("g", "svg", "use", "image", "text", "path", "rect", "circle", "ellipse", "line", "polyline", "polygon")
_STYLED_IN_PLACE = ("linearGradient", "radialGradient", "pattern", "marker", "mask", "filter")
_LINKING = ("image", "use", "feImage")
_EMBEDDED = re.compile(r"\s*(#|data:image/(png|jpe?g|gif|webp)[;,])", re.IGNORECASE)
_ASKS_FOR_SCHEME = re.compile("light-dark|prefers-color-scheme", re.IGNORECASE)
# Browsers ignore requiredFeatures. Heeding it would show draw.io's notice for viewers that lack them.
_NOT_COPIED = PROPERTIES | {"xmlns", "href", "requiredFeatures", "style", "marker"}
_ROOTS_PLACE = ("x", "y")
# resvg reads these only from a `style` attribute.
_STYLE_ONLY = ("mix-blend-mode", "isolation", "font-kerning", "image-rendering")


class PlainSvg:
    """A drawing without CSS: the root's `attributes`, the `content` inside it, and `warnings`, each with its line.

    `color` is the drawing's currentColor, and `dark` says that it is seen against a dark background.
    """

    def __init__(self, tree: SvgTree, color: Color | None = None, dark: bool = False) -> None:
        self.tree = tree
        self.warnings: dict[str, int] = {}
        self._copy_ids: dict[str, str] = {}  # by the copy's markup
        self._links: dict[Hashable, str | None] = {}  # by the original and what it inherits
        self._copied_characters = 0
        self._in_template = False
        self._sheet = StyleSheet(tree.root, self._warn, color, dark)

        style = self._sheet.style_in_place(tree.root)
        attributes = self._attributes(tree.root, style)
        self.attributes = {name: value for name, value in attributes.items() if name not in _ROOTS_PLACE}
        self.content = "".join(self._child(child, style) for child in tree.root.children)
        if copies := [copy.replace(" ", f' id="{name}" ', 1) for copy, name in self._copy_ids.items()]:
            self.content += f"<defs>{''.join(copies)}</defs>"

    def document(self, root: dict[str, str]) -> str:
        """The whole SVG, with these attributes in place of the root's own."""
        return f'<svg xmlns="http://www.w3.org/2000/svg" {_written(self.attributes | root)}>{self.content}</svg>'

    def _warn(self, warning: str, line: int) -> None:
        if not self._in_template:
            self.warnings.setdefault(warning, line)

    def _child(self, element: Element, parent: ComputedStyle, is_copy: bool = False) -> str:
        """An element's markup. One that only a <use> shows may lack its variables, so it warns only where used."""
        was_in_template = self._in_template
        self._in_template = _is_template(element) or (was_in_template and element.tag not in _STYLED_IN_PLACE)
        markup = self._element(element, parent, is_copy)
        self._in_template = was_in_template
        return markup

    def _element(self, element: Element, parent: ComputedStyle, is_copy: bool) -> str:
        """An element's markup. `is_copy` leaves out the ids, which stay with the original."""
        if not self._is_drawn(element):
            return ""
        style = self._sheet.style(element, parent)
        attributes = self._attributes(element, style)
        if is_copy:
            attributes.pop("id", None)
        if _EMBEDDED.match(element.href):
            attributes["href"] = self._link(element, style)
        pieces = [self._child(child, style, is_copy) for child in element.children]
        for place, text in reversed(list(zip(element.text_places, element.text, strict=True))):
            pieces.insert(place, escape(text))
        return f"<{element.tag} {_written(attributes)}>{''.join(pieces)}</{element.tag}>"

    def _is_drawn(self, element: Element) -> bool:
        """Whether the element is kept. Warns if something is lost by leaving it out."""
        if element.tag in _UNDRAWABLE:
            # Where there is a choice, the next one is drawn instead.
            if not (element.parent and element.parent.tag == "switch"):
                self._warn(f"<{element.tag}>, which cannot be drawn, is left out", element.line)
            return False
        if element.tag in _LINKING and not _EMBEDDED.match(element.href):
            self._warn(f'the link to "{element.href[:60]}", which is not followed, is left out', element.line)
            return False
        return element.tag not in _NOT_NEEDED and ":" not in element.tag  # a prefix marks an editor's own notes

    def _attributes(self, element: Element, style: ComputedStyle) -> dict[str, str]:
        attributes = {key: value for key, value in element.attributes.items() if not (":" in key or key in _NOT_COPIED)}
        attributes |= {name: value for name, value in style.own.items() if name not in _STYLE_ONLY}
        if declarations := [f"{name}:{style.own[name]}" for name in _STYLE_ONLY if name in style.own]:
            attributes["style"] = ";".join(declarations)
        return attributes

    def _link(self, element: Element, style: ComputedStyle) -> str:
        """What an element's `href` becomes."""
        if element.tag == "use" and (original := self.tree.find(element.href)):
            return self._link_to_copy(original, style) or element.href
        if element.href.lstrip().startswith("#"):
            return element.href
        try:
            url, warnings = embedded.in_srgb(element.href)
        except InputError as error:
            self._warn(f"an <{element.tag}> is left out: {error.cause}", element.line)
            return ""
        for warning in warnings:
            self._warn(f"in an <{element.tag}>, {warning}", element.line)
        return url

    def _link_to_copy(self, original: Element, user: ComputedStyle) -> str | None:
        """The link to a copy of `original` that has the variables of a <use>, or None if the original will do."""
        key = original, _context(user), self._in_template
        if key not in self._links:
            copy = self._element(original, user, is_copy=True)
            in_place = self._sheet.style_in_place(original.parent or original)
            self._links[key] = (
                self._keep(copy, original.line) if copy and _context(in_place) != _context(user) else None
            )
        return self._links[key]

    def _keep(self, copy: str, line: int) -> str:
        """Stores a copy, and returns the link to it. Copies that are the same are stored once."""
        if copy not in self._copy_ids:
            self._copy_ids[copy] = f"stickstage-copy-{len(self._copy_ids)}"
            self._copied_characters += len(copy)
        if self._copied_characters > MOST_COPIED_CHARACTERS:
            cause = f"<use> makes more than the limit of {MOST_COPIED_CHARACTERS // limits.MIB} MiB of copies"
            raise InputError(cause, line=line)
        return f"#{self._copy_ids[copy]}"


@lru_cache(maxsize=RESTYLINGS_KEPT)
def restyled(markup: PlainSvg, color: Color | None, dark: bool) -> PlainSvg:
    """The same drawing with another currentColor, or against a dark background."""
    is_different = color is not None or (dark and _has_dark_colors(markup.tree))
    return PlainSvg(markup.tree, color, dark) if is_different else markup


def _has_dark_colors(tree: SvgTree) -> bool:
    texts = (text for element in tree.root.walk() for text in ("".join(element.text), *element.attributes.values()))
    return any(map(_ASKS_FOR_SCHEME.search, texts))


def _is_template(element: Element) -> bool:
    in_defs = element.parent is not None and element.parent.tag == "defs"
    return element.tag == "symbol" or (in_defs and element.tag in GRAPHICS)


def _context(style: ComputedStyle) -> Hashable:
    """All that an element inherits which resvg cannot hand down by itself."""
    return frozenset(style.variables.items()), style.get("color-scheme"), style.get("color")


def _written(attributes: dict[str, str]) -> str:
    return " ".join(f'{key}="{escape(value)}"' for key, value in attributes.items())
