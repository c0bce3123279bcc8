"""The colours that the scene leaves open, chosen to suit its theme and its background."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from stickstage.protocol.codec import Floats
from stickstage.protocol.scene.theme import Pattern, Theme
from stickstage.protocol.schemas import Color

WHITE: Color = (1.0, 1.0, 1.0, 1.0)
SLATE: Color = (0.17, 0.2, 0.26, 1.0)
CHALK: Color = (0.94, 0.95, 0.96, 1.0)
INK: Color = (0.1, 0.11, 0.15, 1.0)
SKY: Color = (0.945, 0.965, 0.98, 1.0)
PAPER: Color = (0.97, 0.97, 0.96, 1.0)  # behind a see-through background, where the output has no alpha
EARTH: Color = (0.905, 0.875, 0.815, 1.0)
ACCENTS: tuple[Color, ...] = (
    (0.2, 0.52, 0.88, 1.0),
    (0.93, 0.36, 0.27, 1.0),
    (0.2, 0.66, 0.44, 1.0),
    (0.96, 0.66, 0.16, 1.0),
    (0.6, 0.42, 0.84, 1.0),
    (0.13, 0.67, 0.72, 1.0),
)
NO_THEME = Theme()

LUMA_WEIGHTS: Floats = np.array([0.2126, 0.7152, 0.0722])
DARK_BELOW_LUMA = 0.45
LEAST_CONTRAST_LUMA = 0.25  # a theme's ink that is nearer than this to a scene's own background is not used
MUTED_SHARE = 0.42  # of the way from the ink to the paper


@dataclass(frozen=True)
class Palette:
    """`ink`, `paper`, `muted` and `accents` are the theme's roles as they are on this background."""

    background: Color
    pattern: Pattern  # on that background
    ink: Color
    muted: Color
    accents: tuple[Color, ...]
    actor: Color
    ground: Color
    topsoil: Color
    pebble: Color
    surface: Color
    shadow_opacity: float
    behind: Color  # what the actors are seen against
    pebbles: bool = True
    theme: Theme = NO_THEME

    @classmethod
    @lru_cache(maxsize=8)
    def of(
        cls,
        background: Color | None,
        *,
        keep_alpha: bool,
        ground: Color | None = None,
        pebbles: bool = True,
        theme: Theme = NO_THEME,
    ) -> "Palette":
        """`background` is the scene's own, or None for the theme's paper."""
        is_own, background = background is not None, background or theme.paper
        under = _opaque(theme.paper) if is_own and theme.paper else PAPER  # where the background is not opaque
        behind = SKY if background is None else blend(under, _opaque(background), background[3])
        dark = is_dark(behind)
        is_on_paper = not is_own or (background is not None and not background[3])

        def legible(color: Color | None) -> Color | None:
            is_lost = color is not None and abs(luma(np.subtract(color, behind))) < LEAST_CONTRAST_LUMA
            return None if is_lost and not is_on_paper else color

        ink = legible(theme.ink) or (CHALK if dark else SLATE)
        muted = (is_on_paper and theme.muted) or blend(ink, behind, MUTED_SHARE)
        contrast = WHITE if dark else (0.16, 0.13, 0.1, 1.0)
        ground = ground or (theme.ground if is_on_paper or (theme.ground and not theme.ground[3]) else None)
        ground = ground or (EARTH if background is None else blend(behind, contrast, 0.13 if dark else 0.1))
        ground = ground if ground[3] == 1 else blend(behind, _opaque(ground), ground[3])
        is_outlined = theme.outline != "none"
        return cls(
            background=background if background is not None and keep_alpha else behind,
            pattern="none" if is_own else theme.pattern or ("hills" if background is None else "none"),
            ink=ink,
            muted=muted,
            accents=theme.accents or ACCENTS,
            actor=legible(theme.figures) or ink,
            ground=ground,
            topsoil=blend(ground, contrast, 0.07 * theme.fill**2 if is_outlined else 0.07),
            pebble=blend(ground, ink, 0.3) if is_outlined else blend(ground, contrast, 0.11),
            surface=ink if is_outlined else blend(ground, contrast, 0.42),
            shadow_opacity=0.6 if dark else 0.34,
            behind=behind,
            pebbles=pebbles,
            theme=theme,
        )

    @property
    def paper(self) -> Color:
        return self.behind

    @property
    def is_outlined(self) -> bool:
        """Whether the theme redraws shapes, with lines round them."""
        return self.theme.outline != "none"


def is_dark(color: Color) -> bool:
    return bool(luma(np.array(color)) < DARK_BELOW_LUMA)


def _opaque(color: Color) -> Color:
    return *color[:3], 1.0


def luma(colors: Floats) -> Floats:
    """How light each colour looks, from 0 to 1."""
    return colors[..., :3] @ LUMA_WEIGHTS


def premultiplied(color: Color) -> Color:
    red, green, blue, alpha = color
    return red * alpha, green * alpha, blue * alpha, alpha


def blend(start: Color, end: Color, share: float) -> Color:
    red, green, blue, alpha = (a + (b - a) * share for a, b in zip(start, end, strict=True))
    return red, green, blue, alpha
