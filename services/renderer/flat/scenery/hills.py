"""The built-in backdrop: faint ranges of hills, so far off that they drift slowly and never grow.

They are painted once, as a strip that repeats, and each frame copies a stretch of it.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from stickstage.protocol.schemas import Color
from stickstage.services.renderer.gl.painter import Painter
from stickstage.services.renderer.gl.palette import SKY, Palette, blend
from stickstage.services.renderer.gl.pixels import Pixels
from stickstage.services.renderer.state.view import View

# Lengths are in heights of the picture.
PERIOD = 4.0
STRIP_HEIGHT = 0.46
DRIFT_PER_M = 0.035
WAVE_SHARES = np.array([0.55, 0.33, 0.12])


class Range(NamedTuple):
    height: float
    swell: float
    waves: tuple[int, int, int]  # in one period
    color: Color


RANGES = (
    Range(0.35, 0.1, (2, 5, 9), (0.908, 0.938, 0.965, 1.0)),
    Range(0.22, 0.085, (3, 5, 11), (0.868, 0.912, 0.942, 1.0)),
    Range(0.09, 0.06, (3, 7, 12), (0.825, 0.888, 0.893, 1.0)),
)
TINTS = (0.08, 0.15, 0.24)  # of the way from a theme's own paper to its muted colour, for each range


def draw_hills(painter: Painter, view: View, palette: Palette, horizon_m: float, hidden_below_px: int) -> None:
    (width, height), colors = view.size, _colors(palette)
    # High above the ground the hills sink out of the picture; far below it they must not fill the sky.
    horizon_px = round(min(horizon_m - view.centre[1], 0) * view.px_per_m + height / 2)
    left = round(view.centre[0] * DRIFT_PER_M * height) % round(PERIOD * height)
    stretch = _strip(view.size, colors)[:, left : left + width]
    top_px = horizon_px + len(stretch)
    painter.fill_rows(colors[0], max(top_px, hidden_below_px), height)
    painter.paste(stretch[: max(top_px - hidden_below_px, 0)], top_px)
    painter.fill_rows(colors[-1], hidden_below_px, horizon_px)


def _colors(palette: Palette) -> tuple[Color, ...]:
    """That of the sky, and then of each range."""
    if palette.paper == SKY:
        return SKY, *(hills.color for hills in RANGES)
    return palette.paper, *(blend(palette.paper, palette.muted, tint) for tint in TINTS)


@lru_cache(maxsize=6)
def _strip(size: tuple[int, int], stop_colors: tuple[Color, ...]) -> Pixels:
    """A period and a picture wide, so that no stretch has to wrap round."""
    height_px, period_px = size[1], round(PERIOD * size[1])
    height = int(STRIP_HEIGHT * height_px)
    turns = np.arange(period_px + size[0]) / period_px
    # Each pixel counts the ranges that cover it, in sixteenths at a ridge, and that picks its colour.
    up_16ths = 16 * np.arange(height, dtype=np.int16)[::-1, None]
    covering = np.zeros((height, len(turns)), np.int16)
    for number, hills in enumerate(RANGES):
        waves = np.sin(2 * np.pi * np.outer(turns, hills.waves) + (number + 1) * np.array(hills.waves))
        ridge_16ths = (16 * height_px * (hills.height + hills.swell * waves @ WAVE_SHARES)).astype(np.int16)
        covering += np.clip(ridge_16ths - up_16ths, 0, 16)
    stops = np.array(stop_colors) * 255
    steps = np.arange(16 * len(RANGES) + 1) / 16
    ramp = np.column_stack([np.interp(steps, np.arange(len(stops)), channel) for channel in stops.T])
    colors = ramp.round().astype(np.uint8).view(np.uint32)[:, 0]  # a pixel to an element is far quicker to look up
    return colors[covering].view(np.uint8).reshape(height, len(turns), 4)
