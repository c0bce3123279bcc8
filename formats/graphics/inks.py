"""The colours of a drawing. Each is a colour of its own, or a role that a theme fills."""

from functools import lru_cache
from typing import Literal, NamedTuple

from stickstage.protocol.schemas import Color

LEGIBLE_CONTRAST = 3.0  # what WCAG asks of large text
LEAST_HALO_CONTRAST = 1.5  # with its letters. One that is more like them would only make them fat.

Role = Literal["ink", "paper", "muted", "main"]
"""`main` is the prop's own colour, like CSS's currentColor."""

Paint = Color | Role | int
"""A whole number is one of the theme's accents, counted from 0 and round again."""


class Inks(NamedTuple):
    """The colour for each role. Without a `main` one, a drawing uses the paint that it names for that."""

    ink: Color
    paper: Color
    muted: Color
    accents: tuple[Color, ...]
    main: Color | None = None

    def color_of(self, paint: Paint) -> Color:
        if isinstance(paint, int):
            return self.accents[paint % len(self.accents)]
        if isinstance(paint, str):
            return {"ink": self.ink, "paper": self.paper, "muted": self.muted, "main": self.main or self.ink}[paint]
        return paint

    def sets_off(self, halo: Paint | None, ink: Paint) -> bool:
        """Whether there is a halo, and it is worth painting round letters of that ink."""
        return halo is not None and contrast(self.color_of(halo), self.color_of(ink)) >= LEAST_HALO_CONTRAST

    def with_main(self, usual: Paint) -> "Inks":
        """These inks, with `usual` as the main one if they have none."""
        return self if self.main else self._replace(main=self.color_of(usual))


@lru_cache(maxsize=256)
def contrast(one: Color, other: Color) -> float:
    """WCAG's ratio between two opaque colours, from 1 to 21."""
    darker, lighter = sorted(map(_luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(color: Color) -> float:
    red, green, blue = (part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in color[:3])
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)
