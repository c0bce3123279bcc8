"""A theme, which says how the whole picture is drawn, and the styles of captions and bubbles. See docs/themes.md.

None is what a theme leaves open. The renderer's `Palette` chooses those colours to suit the background.
"""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct

from stickstage.protocol.schemas import NAMES, CssColor, keywords

THEME_VERSION = 1
MOST_ACCENTS = 24

ThemeName = Annotated[str, keywords({NAMES: "theme"})]
FontName = Annotated[str, Meta(max_length=1000), keywords({NAMES: "font"})]
"""A built-in font, an installed family, or a file."""

SpeechStyleName = Literal["plain", "box", "highlight", "karaoke", "pill", "reveal"]
Pattern = Literal["hills", "none", "smudges", "dots", "stars", "grid"]

_Strength = Annotated[float, Meta(ge=0, le=1)]


def _about(description: str) -> Meta:
    return Meta(description=description)


class SpeechStyle(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """How spoken lines are lettered."""

    style: Annotated[SpeechStyleName | None, _about("The last four follow the word that is being said")] = None
    font: Annotated[FontName | None, _about("By default the theme's")] = None
    size: Annotated[float, Meta(ge=0.4, le=3, description="a factor of the usual size")] | None = None
    color: Annotated[CssColor | None, _about("Of the letters")] = None
    fill: Annotated[CssColor | None, _about("Of the bubble, or of a box behind a caption")] = None
    outline: Annotated[CssColor | None, _about("Round the bubble, or a caption's letters")] = None
    highlight: Annotated[CssColor | None, _about("Of the spoken word")] = None
    uppercase: bool | None = None


class CaptionStyle(SpeechStyle, frozen=True, kw_only=True, omit_defaults=True):
    position: Literal["top", "center", "bottom"] | None = None
    words: Annotated[int, Meta(ge=1, le=20, description="the most that are shown at once")] | None = None


class Theme(Struct, frozen=True, kw_only=True, omit_defaults=True, cache_hash=True):
    """With every default, all is drawn as its own file has it."""

    paper: Annotated[CssColor | None, _about("The background of a scene that names none")] = None
    pattern: Annotated[Pattern | None, _about("What is on it; by default hills, unless there is a `paper`")] = None
    ink: Annotated[CssColor | None, _about("Of lines and text")] = None
    muted: Annotated[CssColor | None, _about("Of axes, and of what is in the background")] = None
    accents: Annotated[tuple[CssColor, ...], Meta(max_length=MOST_ACCENTS), _about("Of charts and marks, in turn")] = ()
    figures: Annotated[CssColor | None, _about("Of actors who have no `color`; by default the ink")] = None
    ground: CssColor | None = None
    font: Annotated[FontName | None, _about("A built-in font, an installed family, or a file")] = None

    outline: Annotated[
        Literal["none", "ink", "accents"], _about("Round every shape: in the ink, or in the accent that is nearest")
    ] = "none"
    line_width: Annotated[float, Meta(ge=0.004, le=0.06, description="in metres")] = 0.024
    fill: Annotated[_Strength, _about("Within outlines: 1 for a shape's own colour, 0 for the paper's")] = 1.0
    thin_limbs: Annotated[bool, _about("Draws a stick figure's limbs as single lines")] = False
    wobble: Annotated[_Strength, _about("How unsteady the hand is that draws the lines")] = 0.0
    boil: Annotated[float, Meta(ge=0, le=12, description="times a second that unsteady lines are redrawn")] = 0.0
    halftone: Annotated[float, Meta(ge=0, le=0.2, description="metres between the dots of shading; 0 for none")] = 0.0
    shadow: Literal["soft", "dots", "lines", "none"] = "soft"
    grain: Annotated[_Strength, _about("How much of the paper shows through, as it does through chalk")] = 0.0
    glow: Annotated[_Strength, _about("Round all that is lighter than the paper")] = 0.0

    captions: CaptionStyle = CaptionStyle()
    bubbles: SpeechStyle = SpeechStyle()


class ThemeEntry(Theme, frozen=True, kw_only=True):
    """A theme as it is written. A key that it leaves out is that of the theme that it is `like`."""

    like: Annotated[str | None, _about("A built-in theme to start from")] = None
    version: Annotated[int, Meta(ge=1, le=THEME_VERSION, description="a newer theme needs a newer Stickstage")] = 1
    synonyms: ClassVar[dict[str, str]] = {"extends": "like", "base": "like", "background": "paper", "colors": "accents"}
