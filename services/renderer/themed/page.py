"""The page: a theme's paper with its pattern on it. It keeps still, so it is painted once for each size of picture."""

import math
from collections.abc import Callable
from functools import lru_cache

import numpy as np
from PIL import Image

from stickstage.kinematics.geometry.curves import clamp, smoothstep
from stickstage.kinematics.geometry.noise import noise
from stickstage.protocol.codec import Floats
from stickstage.protocol.schemas import Color
from stickstage.services.renderer.gl.palette import Palette, blend, is_dark, premultiplied
from stickstage.services.renderer.gl.pixels import Pixels

# Lengths are in the picture's shorter side.
DOT_SPACING, DOT_TONE = 0.021, 0.46
GRID_SPACING, GRID_LINE = 0.06, 0.0014
STAR_CELL, STAR_RADIUS = 0.085, (0.0006, 0.0021)
WIPES, WIPE_RADIUS, WIPE_WIDTH = 14, (0.25, 0.7), 0.07

SMUDGE_STRENGTH, GRID_STRENGTH, HORIZON_STRENGTH = 0.075, 0.11, 0.3
DOT_DEEPENING = 1.9  # the power of each channel of the paper's colour, which gives the dots theirs
SKETCH_PX = 360  # the shorter side at which what is soft is worked out

Layer = tuple[Floats, Color]
"""How much of each pixel it covers, and in what colour."""


@lru_cache(maxsize=4)
def page(palette: Palette, size: tuple[int, int]) -> Pixels:
    """All of a picture's background, for a palette whose pattern is not hills."""
    color = tuple(round(255 * channel) for channel in premultiplied(palette.background))
    image = Image.new("RGBA", size, color)
    for covered, paint in _PATTERNS[palette.pattern](palette, size) if palette.pattern in _PATTERNS else ():
        mask = Image.fromarray(np.round(255 * covered).astype(np.uint8)).resize(size, Image.Resampling.BICUBIC)
        image.paste(tuple(round(255 * channel) for channel in (*paint[:3], 1)), mask=mask)
    return np.array(image)


def clouds(size: tuple[int, int], cell_px: tuple[float, float], key: int) -> Floats:
    """Smooth noise from 0 to 1 for each pixel, which changes once in each cell."""
    across, down = (max(math.ceil(side / cell), 2) for side, cell in zip(size, cell_px, strict=True))
    cells = noise(key, np.arange(down)[:, None], np.arange(across)).astype(np.float32)
    return clamp(np.array(Image.fromarray(cells).resize(size, Image.Resampling.BICUBIC)), 0, 1)


def _places(size: tuple[int, int]) -> tuple[Floats, Floats]:
    """Each column's place from the middle, and each row's upwards, in shorter sides."""
    across, down = ((np.arange(side, dtype=np.float32) + (1 - side) / 2) / min(size) for side in size)
    return across[None], -down[:, None]


def _sketch_size(size: tuple[int, int]) -> tuple[int, int]:
    width, height = (min(math.ceil(side * SKETCH_PX / min(size)), side) for side in size)
    return width, height


def _smudges(palette: Palette, size: tuple[int, int]) -> list[Layer]:
    """What an eraser leaves: wide arcs, streaked along their length, over an uneven haze."""
    size = _sketch_size(size)
    (x, y), short, dust = _places(size), min(size), 0.45 * clouds(size, (min(size) / 2.5,) * 2, 0) ** 2
    for wipe in range(WIPES):
        across, up, reach, lean = noise(wipe, np.arange(4)).tolist()
        radius = np.interp(reach, (0, 1), WIPE_RADIUS)
        centre = complex((across - 0.5) * size[0] / short, (up - 0.5) * size[1] / short - radius)
        offset = x + 1j * y - centre
        aside = (np.abs(offset) - radius) / WIPE_WIDTH
        streaks = np.interp(aside, np.linspace(-1, 1, 17), 0.45 + 0.55 * noise(wipe, np.arange(17), 1))
        along = np.abs(np.angle(offset * -1j * np.exp(1j * (lean - 0.5))))
        dust += 0.4 * streaks * smoothstep(4 * (1 - np.abs(aside))) * smoothstep(1.6 - 2.4 * along)
    return [(SMUDGE_STRENGTH * np.minimum(dust, 1.3), palette.ink)]


def _dots(palette: Palette, size: tuple[int, int]) -> list[Layer]:
    """Printed dots, which swell towards the edges and leave the middle clear."""
    (x, y), short = _places(size), min(size)
    across, along = (((x + sign * y) / (math.sqrt(2) * DOT_SPACING)) % 1 - 0.5 for sign in (1, -1))
    outward = np.hypot(x * short / size[0], (y + 0.12) * short / size[1])
    radius_px = DOT_SPACING * short * np.sqrt(DOT_TONE / math.pi) * smoothstep(1.9 * outward - 0.25)
    covered = clamp(radius_px - DOT_SPACING * short * np.hypot(across, along) + 0.5, 0, 1) * np.minimum(radius_px, 1)
    red, green, blue = (channel**DOT_DEEPENING for channel in palette.paper[:3])
    is_plain = is_dark(palette.paper) or min(palette.paper[:3]) > 0.9
    return [(covered, blend(palette.paper, palette.accents[0], 0.18) if is_plain else (red, green, blue, 1.0))]


def _grid(palette: Palette, size: tuple[int, int]) -> list[Layer]:
    short = min(size)
    across, up = (np.abs((own / GRID_SPACING + 0.5) % 1 - 0.5) * GRID_SPACING * short for own in _places(size))
    covered = clamp(max(GRID_LINE * short, 1) / 2 + 0.5 - np.minimum(across, up), 0, 1)
    return [(GRID_STRENGTH * covered, palette.ink)]


def _stars(palette: Palette, size: tuple[int, int]) -> list[Layer]:
    """At most one star in each cell, over a sky that lightens downwards."""
    (x, y), short = _places(size), min(size)
    (column, across), (row, up) = (np.divmod(own / STAR_CELL, 1) for own in (x, y))
    columns, rows = (np.arange(own.min(), own.max() + 1) for own in (column, row))
    cells = noise(columns, rows[:, None], np.arange(3)[:, None, None]).astype(np.float32)
    at_x, at_y, bright = cells[:, (row - rows[0]).astype(int), (column - columns[0]).astype(int)]
    radius_px = short * (STAR_RADIUS[0] + (STAR_RADIUS[1] - STAR_RADIUS[0]) * bright**4)
    away_px = STAR_CELL * short * np.hypot(across - 0.1 - 0.8 * at_x, up - 0.1 - 0.8 * at_y)
    height = y * short / size[1] + 0.5
    stars = clamp(radius_px + 0.5 - away_px, 0, 1) * bright * smoothstep(1.8 * height - 0.3)
    return [(HORIZON_STRENGTH * (1 - height) ** 2, palette.muted), (0.8 * stars, palette.ink)]


_PATTERNS: dict[str, Callable[[Palette, tuple[int, int]], list[Layer]]] = {
    "smudges": _smudges,
    "dots": _dots,
    "grid": _grid,
    "stars": _stars,
}
