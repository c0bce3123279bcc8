"""The CSS cascade: what each element's properties come to, from attributes, style sheets and inheritance."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

from stickstage.formats.picture.css.color import ColorContext
from stickstage.formats.picture.css.sheet import Declaration, Rules, read_declarations
from stickstage.formats.picture.css.variables import Variables, has_variable, resolve, substitute
from stickstage.formats.picture.svg import properties
from stickstage.formats.picture.svg.properties import (
    BLACK,
    COLORS,
    INHERITED,
    INITIAL,
    PROPERTIES,
    SHORTHANDS,
    plain_value,
)
from stickstage.formats.picture.svg.selectors import selectable
from stickstage.formats.picture.svg.tree import Element
from stickstage.protocol.errors import InputError
from stickstage.protocol.schemas import Color

QUOTED_CHARACTERS = 60
# The colour scheme and then `color` come before the other properties, whose colours may depend on them.
_FIRST = ("color-scheme", "color")

_Candidate = tuple[Declaration, str | None]  # and the value that it gives a property, or None if a var() has none


@dataclass(frozen=True)
class ComputedStyle:
    """An element's properties: its `own`, and `values`, which add those that it inherits.

    None has a var() in it, and every colour is rgba() or currentColor.
    """

    own: Mapping[str, str] = field(default_factory=dict)
    values: Mapping[str, str] = field(default_factory=dict)
    variables: Variables = field(default_factory=dict)

    def get(self, name: str, default: str = "") -> str:
        return self.values.get(name, default)


class StyleSheet:
    """Every <style> in a drawing. `warn` is called with each thing that cannot be applied, and its line.

    `color` replaces the root's own, and `dark` says that the drawing is seen against a dark background.
    `mixes_of_color` gathers the lines on which another colour is worked out from that `color`.
    """

    def __init__(
        self, root: Element, warn: Callable[[str, int], None], color: Color | None = None, dark: bool = False
    ) -> None:
        self.mixes_of_color: list[int] = []
        self._root, self._warn, self._color, self._dark = root, warn, color, dark
        self._in_place: dict[Element, ComputedStyle] = {}
        self._rules = Rules(dark, _is_supported, self._ignore)
        for sheet in (element for element in root.walk() if element.tag == "style"):
            with _within_limits(sheet):
                self._rules.add_sheet("".join(sheet.text), sheet.get("media"), sheet.line)
        self._selectable = {} if self._rules.is_empty else selectable(root)

    def style_in_place(self, element: Element) -> ComputedStyle:
        """An element's style where it stands in the file, and not where a <use> may copy it."""
        if element not in self._in_place:
            parent = self.style_in_place(element.parent) if element.parent else ComputedStyle()
            self._in_place[element] = self.style(element, parent)
        return self._in_place[element]

    def style(self, element: Element, parent: ComputedStyle) -> ComputedStyle:
        """An element's style, given that of the element that it inherits from."""
        with _within_limits(element):
            declarations = self._declarations(element)
            declared = {one.name: one.value for one in declarations if one.name.startswith("--")}
            in_scope = resolve(declared, parent.variables)
            candidates = defaultdict(list)  # by property, from weakest to strongest
            for one in declarations:
                if one.value and (one.name in PROPERTIES or one.name in SHORTHANDS):
                    for name, value in properties.longhands(one.name, substitute(one.value, in_scope)).items():
                        candidates[name].append((one, value))

            own: dict[str, str] = {}
            values = {name: value for name, value in parent.values.items() if name in INHERITED}
            for name in dict.fromkeys((*_FIRST, *candidates)):
                value = self._cascaded(name, candidates[name], values, parent, element.line)
                if name == "color" and element is self._root and self._color:
                    value = properties.rgba(self._color)
                if value is not None:
                    own[name] = values[name] = value
        return ComputedStyle(own, values, in_scope)

    def _declarations(self, element: Element) -> list[Declaration]:
        """From weakest to strongest."""
        presented = (name for name in element.attributes if name in PROPERTIES or name == "marker")
        attributes = [Declaration(name, element.get(name).strip()) for name in presented]
        inline = read_declarations(element.get("style"))
        if element in self._selectable:
            return attributes + self._rules.matching(self._selectable[element], inline)
        return attributes + sorted(inline, key=lambda one: one.important)

    def _cascaded(
        self, name: str, candidates: list[_Candidate], values: Mapping[str, str], parent: ComputedStyle, line: int
    ) -> str | None:
        """The strongest value that is understood. None leaves the property inherited, or else at its default."""
        for declaration, value in reversed(candidates):
            if not value:
                self._drop(declaration, "its variable has no value", line)
                return None
            match value.lower():
                case "inherit":
                    return None if name in INHERITED else parent.values.get(name)
                case "initial":
                    return INITIAL.get(name)
                case "unset" | "revert" | "revert-layer":
                    return None
            if name not in COLORS and "(" not in value:
                return value
            context = self._color_context(values)
            if (plain := plain_value(name, value, context)) is not None:
                if context.current == self._color and _mixes_current_color(value, plain):
                    self.mixes_of_color.append(line)
                return plain
            self._drop(declaration, "it is not understood", line)
            if has_variable(declaration.value):  # a browser has dropped the weaker ones by then
                return None
        return None

    def _color_context(self, values: Mapping[str, str]) -> ColorContext:
        """A drawing that names just one colour scheme keeps to it. Any other follows its background."""
        schemes = {"light", "dark"}.intersection(values.get("color-scheme", "").lower().split())
        dark = schemes == {"dark"} if len(schemes) == 1 else self._dark
        return ColorContext(properties.from_rgba(values.get("color", BLACK)), dark)

    def _drop(self, declaration: Declaration, reason: str, line: int) -> None:
        self._warn(f'"{declaration.name}: {_shortened(declaration.value)}" is ignored, since {reason}', line)

    def _ignore(self, rule: str, line: int) -> None:
        self._warn(f'the CSS rule "{_shortened(rule)}" is ignored', line)


def _is_supported(name: str, value: str) -> bool:
    """The answer to `@supports (name: value)`."""
    if name in PROPERTIES and not has_variable(value):
        return plain_value(name, value, ColorContext(properties.from_rgba(BLACK))) is not None
    return name in PROPERTIES or name in SHORTHANDS or name.startswith("--")


def _mixes_current_color(value: str, plain: str) -> bool:
    return "(" in value and "currentcolor" in value.lower() and "currentColor" not in plain


def _shortened(text: str) -> str:
    return " ".join(text.split())[:QUOTED_CHARACTERS]


@contextmanager
def _within_limits(element: Element) -> Iterator[None]:
    """Python's own limits on recursion and on a number's digits are the limits of a drawing's CSS too."""
    try:
        yield
    except (RecursionError, ValueError) as error:
        cause = f"the CSS of this <{element.tag}> nests too deeply, or has too long a number"
        raise InputError(cause, line=element.line) from error
