"""The colours in which a theme with outlines redraws a shape that has a colour of its own."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from stickstage.kinematics.geometry.curves import clamp, lerp, smoothstep
from stickstage.protocol.codec import Floats
from stickstage.protocol.schemas import Color
from stickstage.services.renderer.gl.palette import Palette, is_dark, luma

SHADING_BELOW_ALPHA = 0.6  # a shape that is fainter than this shades what is under it, and has no outline
WASHED_BELOW_FILL = 0.5
SCREEN_SIDE_M = 4.5  # how much of a stage the picture's shorter side is taken to show, for a prop on the screen

GREY_BELOW_CHROMA = 0.1  # a colour that has no more than this is drawn in the ink
LEAST_CONTRAST_LUMA = (0.3, 0.5)  # between a line and the paper: a light one, and a dark one
CHOSEN_POWER = 0.72  # a colour that the scene has chosen keeps the theme's `fill` to this power
KEPT_HUE = 3.5  # how much of it a dark colour gets back, since a wash of one would be grey
LIKE_THE_INK = (0.2, 0.35)  # so far from it, a colour begins to be filled in, and is fully

# Where red, green and blue are on the colour wheel. A colour's direction there is its hue.
_WHEEL = np.exp(2j * np.pi * np.arange(3) / 3)


class Pen(NamedTuple):
    """Its methods take any array of colours, and keep their alphas.

    Some colours are `chosen` by the scene, as an actor's is. Those keep their hue, where others take the accents'.
    """

    ink: Color
    paper: Color
    accents: tuple[Color, ...]
    line_width: float  # m
    strength: float  # of a fill
    outlines_in_color: bool
    thin_limbs: bool
    halftone: float  # m
    wobble: float

    @staticmethod
    @lru_cache(maxsize=8)
    def of(palette: Palette) -> "Pen | None":
        """None for a theme that leaves shapes as they are."""
        theme = palette.theme
        if not palette.is_outlined:
            return None
        return Pen(
            ink=palette.ink,
            paper=palette.paper,
            accents=palette.accents,
            line_width=theme.line_width,
            strength=theme.fill,
            outlines_in_color=theme.outline == "accents",
            thin_limbs=theme.thin_limbs,
            halftone=theme.halftone,
            wobble=theme.wobble,
        )

    @property
    def is_washed(self) -> bool:
        """Whether fills are so faint that whatever is drawn on one is seen against the paper."""
        return self.strength < WASHED_BELOW_FILL

    def fill(self, colors: ArrayLike, *, chosen: bool = False) -> Floats:
        """What goes within the outline. What is chosen to be in the ink is left blank, as a pen would leave it."""
        own, strength = np.asarray(colors, float), np.array(self.strength)
        if chosen:
            away = np.abs(own[..., :3] - self.ink[:3]).max(axis=-1, keepdims=True)
            filled = smoothstep((away - LIKE_THE_INK[0]) / (LIKE_THE_INK[1] - LIKE_THE_INK[0]))
            strength = strength**CHOSEN_POWER * lerp(filled, 1.0, strength**2)
            own = self.line(own, chosen=True) if is_dark(self.paper) else own
        elif self.outlines_in_color and self.is_washed:
            own = _with_alpha(self._accent(own) * lerp(0.5, 1.0, luma(own))[..., None], own)
        washed = lerp(np.array(self.paper), own, strength)
        if not is_dark(self.paper):
            hue, darkness = own - luma(own)[..., None], 1 - own[..., :3].max(axis=-1, keepdims=True)
            washed = clamp(washed + KEPT_HUE * darkness * strength * (1 - strength) * hue, 0, 1)
        return _with_alpha(washed, own)

    def line(self, colors: ArrayLike, *, chosen: bool = False) -> Floats:
        """For a shape that is itself only a line, or too small to have one round it."""
        own = np.asarray(colors, float)
        if not self.is_washed:
            return own
        return self._legible(own) if chosen else self._accent(own)

    def outline(self, colors: ArrayLike, *, chosen: bool = False) -> Floats:
        own = np.asarray(colors, float)
        if not self.outlines_in_color:
            return _with_alpha(np.array(self.ink), own)
        return self._legible(own) if chosen else self._accent(own)

    def _accent(self, colors: Floats) -> Floats:
        """The accent that is nearest to each colour in hue, or for a grey the ink."""
        accents = np.array(self.accents)
        hues, wheel = colors[..., :3] @ _WHEEL, accents[:, :3] @ _WHEEL
        nearest = accents[np.abs(np.angle(hues[..., None] * wheel.conj())).argmin(axis=-1)]
        return _with_alpha(np.where(np.abs(hues)[..., None] < GREY_BELOW_CHROMA, self.ink, nearest), colors)

    def _legible(self, colors: Floats) -> Floats:
        """Each colour, made only as much darker or lighter as it must be to show on the paper."""
        paper, own = float(luma(np.array(self.paper))), luma(colors)[..., None]
        if not is_dark(self.paper):
            return _with_alpha(colors * np.minimum((paper - LEAST_CONTRAST_LUMA[0]) / np.maximum(own, 1e-9), 1), colors)
        wanted, brightest = paper + LEAST_CONTRAST_LUMA[1], np.maximum(colors[..., :3].max(-1, keepdims=True), 1e-9)
        vivid = colors * clamp(wanted / np.maximum(own, 1e-9), 1, 1 / brightest)
        own = luma(vivid)[..., None]
        return _with_alpha(lerp(vivid, 1.0, clamp((wanted - own) / np.maximum(1 - own, 1e-9), 0, 1)), colors)


def as_color(numbers: Floats) -> Color:
    red, green, blue, alpha = numbers.tolist()
    return red, green, blue, alpha


def _with_alpha(colors: Floats, source: Floats) -> Floats:
    joined = np.empty_like(source)
    joined[..., :3], joined[..., 3] = colors[..., :3], source[..., 3]
    return joined
