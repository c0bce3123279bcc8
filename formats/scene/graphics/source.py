"""All that one graphic's record is made from."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from msgspec.structs import replace

from stickstage.formats.scene.graphics import sizing
from stickstage.formats.scene.graphics.foresight import Foresight, Told
from stickstage.formats.text.fonts.typefaces import Typeface, typeface
from stickstage.protocol.errors import InputError, KeyPath, locating
from stickstage.protocol.scene.actors import Actor
from stickstage.protocol.scene.graphics import Graphic, TextStyle
from stickstage.protocol.scene.props import PropEntry
from stickstage.protocol.scene.settings import Settings
from stickstage.protocol.scene.values import Point

G = TypeVar("G", bound=Graphic)


@dataclass(frozen=True)
class Source:
    """The prop of that `name` among the scene's `entries`. `title_size` is the box of a text that has no font size."""

    name: str
    entries: Mapping[str, PropEntry]
    actors: Mapping[str, Actor]
    settings: Settings
    assets: Mapping[str, bytes]
    foresight: Foresight
    title_size: Point

    @property
    def entry(self) -> PropEntry:
        return self.entries[self.name]

    @cached_property
    def style(self) -> TextStyle:
        """Without its font size, which each type settles."""
        entry = self.entry
        font = entry.font or self.settings.theme.font or TextStyle().font
        return TextStyle(font=font, align=entry.align, markup=entry.markup, bold=entry.bold, italic=entry.italic)

    @property
    def typeface(self) -> Typeface:
        return typeface(self.style.font, self.assets)

    def told(self, action: str, main: str = "") -> list[Told]:
        """Each time that the script gives it an action, whose main argument has that name."""
        return self.foresight.told(self.name, action, main)

    def measured(self, graphic: G, usual_font_m: float, needs: Callable[[G], Point]) -> G:
        """The graphic with its size and its font's. `needs` gives the size of one that has a font size."""

        def restyled(em: float, width: float) -> G:
            return replace(graphic, style=replace(graphic.style, font_size=em, width=width))

        found = sizing.measured(self.entry, usual_font_m, lambda *trial: needs(restyled(*trial)), self.settings.size)
        return replace(restyled(found.font_size, found.width), size=found.size)


def within(path: KeyPath) -> AbstractContextManager[None]:
    """An InputError in the block has a path that starts there."""
    return locating(lambda error: InputError(error.cause, (*path, *error.path)))
