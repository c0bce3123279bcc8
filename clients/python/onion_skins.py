"""Draws the picture of `clip_preview`: moments of a clip over each other, under paths whose ticks show the spacing."""

from itertools import accumulate
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from stickstage.protocol.codec import Floats

TICKS_PER_S = 30
PATH_COLORS = ("#d6332b", "#e8960c", "#17884a", "#8a3fc7")  # in the order of a panel's paths

PAPER, INK = "#fbfaf7", "#30343b"
FAINTEST, STRONGEST = 0.14, 0.3  # the opacity of the first skin and the last, but for the one that is solid
SUPERSAMPLING = 3  # Pillow's lines have no antialiasing
PATH_PX, TICK_RADIUS_PX = 1.3, 2.3
TEXT_PX, BAND_PX = 18, 34  # of lettering, and of the band that a line of it takes
MARGIN_PX = 70
HIDDEN_GROUND = 0.09  # of a frame's height
WIDEST_ROW_PX = 2400
LEAST_WIDTH_PX = 1000  # which the legend needs


class Panel(NamedTuple):
    """One view. `skins` are in order of time, and `paths` have a row of pixels for each tick, by their names."""

    caption: str
    backdrop: Image.Image  # what the skins show apart from the actor
    skins: list[Image.Image]
    paths: dict[str, Floats]


def drawn_sheet(title: str, panels: list[Panel]) -> Image.Image:
    """The panels side by side, or one above another if they are wide, under a title and a legend."""
    pictures = [_drawn_panel(panel) for panel in panels]
    widths, heights = zip(*(picture.size for picture in pictures), strict=True)
    if sum(widths) <= WIDEST_ROW_PX:
        corners = [(x, BAND_PX) for x in accumulate(widths, initial=0)]
        size = sum(widths), BAND_PX + max(heights)
    else:
        corners = [(0, y) for y in accumulate(heights, initial=BAND_PX)]
        size = max(widths), BAND_PX + sum(heights)
    sheet = Image.new("RGB", (max(size[0], LEAST_WIDTH_PX), size[1]), PAPER)
    for picture, corner in zip(pictures, corners, strict=False):
        sheet.paste(picture, corner)

    draw, x = ImageDraw.Draw(sheet), float(TEXT_PX)
    legend = zip(panels[0].paths, PATH_COLORS, strict=False)
    for text, color in [(title, INK), *legend, (f"{TICKS_PER_S} ticks a second", INK)]:
        draw.text((x, BAND_PX / 2), text, color, anchor="lm", font_size=TEXT_PX)
        x += draw.textlength(text, font_size=TEXT_PX) + 1.5 * TEXT_PX
    return sheet


def _drawn_panel(panel: Panel) -> Image.Image:
    """Later skins are stronger. The one that is least like the first, which is the clip's main pose, is solid."""
    picture, first = Image.new("RGBA", panel.backdrop.size, PAPER), np.asarray(panel.skins[0], float)
    picture.alpha_composite(panel.backdrop)
    main = max(panel.skins, key=lambda skin: float(np.abs(np.asarray(skin, float) - first)[..., 3].sum()))
    for skin, opacity in zip(panel.skins, np.linspace(FAINTEST, STRONGEST, len(panel.skins)), strict=True):
        picture.alpha_composite(_cut_out(skin, panel.backdrop, opacity))
    picture.alpha_composite(_cut_out(main, panel.backdrop, 1.0))
    picture.alpha_composite(_drawn_paths(panel.paths, picture.size))
    picture = picture.crop(_box_around_actor(panel))
    middle = picture.width / 2, picture.height - BAND_PX / 2
    ImageDraw.Draw(picture).text(middle, panel.caption, INK, anchor="mm", font_size=TEXT_PX)
    return picture


def _box_around_actor(panel: Panel) -> tuple[int, int, int, int]:
    """Its left, top, right and bottom, with room for the caption. Panels of one height keep their ground level."""
    backdrop, (width, height) = np.asarray(panel.backdrop), panel.backdrop.size
    covered = np.any([(np.asarray(skin) != backdrop).any(axis=(0, 2)) for skin in panel.skins], axis=0)
    xs = np.concatenate([np.flatnonzero(covered), *(path[:, 0] for path in panel.paths.values())])
    left, right = np.nanmin(xs, initial=width / 2) - MARGIN_PX, np.nanmax(xs, initial=width / 2) + MARGIN_PX
    return max(int(left), 0), 0, min(int(right), width), round(height * (1 - HIDDEN_GROUND))


def _cut_out(skin: Image.Image, backdrop: Image.Image, opacity: float) -> Image.Image:
    pixels = np.array(skin)
    pixels[..., 3] = pixels[..., 3] * opacity * (pixels != np.asarray(backdrop)).any(axis=2)
    return Image.fromarray(pixels)


def _drawn_paths(paths: dict[str, Floats], size: tuple[int, int]) -> Image.Image:
    layer = Image.new("RGBA", (size[0] * SUPERSAMPLING, size[1] * SUPERSAMPLING))
    draw = ImageDraw.Draw(layer)
    for path, color in reversed(list(zip(paths.values(), PATH_COLORS, strict=False))):
        ticks = [(x, y) for x, y in (path[np.isfinite(path).all(axis=1)] * SUPERSAMPLING).tolist()]
        draw.line(ticks, color, round(PATH_PX * SUPERSAMPLING))
        for tick in ticks:
            draw.circle(tick, TICK_RADIUS_PX * SUPERSAMPLING, color)
    return layer.reduce(SUPERSAMPLING)
