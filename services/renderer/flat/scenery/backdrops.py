"""A built-in set, which moves with the stage, or a user's picture, which fills the frame and keeps still."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PIL import Image

from stickstage.formats.picture.reading import Picture, read_picture
from stickstage.formats.scene.props.prop_types import CM_PER_M, drawing, set_named
from stickstage.protocol.codec import Floats
from stickstage.protocol.schemas import Color
from stickstage.services.renderer.flat.scenery.floor import Floor
from stickstage.services.renderer.flat.sprites import Sprites
from stickstage.services.renderer.gl import device
from stickstage.services.renderer.gl.palette import PAPER, Palette
from stickstage.services.renderer.gl.pen import Pen
from stickstage.services.renderer.gl.pixels import Pixels
from stickstage.services.renderer.state.moment import Moment
from stickstage.services.renderer.state.view import View

COARSE_PX = 480  # the longer side of a backdrop that is drawn only to tell its colours


def palette_of(moment: Moment, keep_alpha: bool = False) -> Palette:
    """The colours of a moment's picture. It needs no OpenGL."""
    name, theme, assets = moment.settings.backdrop, moment.settings.theme, moment.props.assets
    if name is None:
        return Palette.of(moment.settings.background, keep_alpha=keep_alpha, theme=theme)
    if name in assets:
        return Palette.of(tone_of(assets[name], name), keep_alpha=False, theme=theme)
    scenery = set_named(name)
    if theme.paper and theme.outline != "none" and theme.fill < 1 and _has_a_drawing(name):  # it is drawn on the paper
        return Palette.of(None, keep_alpha=False, pebbles=scenery.pebbles, theme=theme)
    return Palette.of(scenery.sky, keep_alpha=False, ground=scenery.ground, pebbles=scenery.pebbles, theme=theme)


def _has_a_drawing(set_name: str) -> bool:
    markup = drawing("sets", set_name).markup
    return markup is not None and markup.content.count("<") > 2  # it has more than its description


class _SetLook(NamedTuple):
    picture: Picture
    pen: Pen | None

    def drawn(self, size: tuple[int, int]) -> Image.Image:
        if self.pen is None:
            return self.picture.drawn(size)
        from stickstage.services.renderer.themed.artwork import redrawn_set  # slow to load

        return redrawn_set(self.picture, size, self.picture.size[0] / CM_PER_M, self.pen)


def draw_set(sprites: Sprites, name: str, view: View, palette: Palette, floor_m: float, hidden_below_px: int) -> None:
    """Over its sky, which has been painted."""
    if _has_a_drawing(name):
        (left, bottom), size = _set_place(name, view, floor_m)
        with device.using(None):  # its own lines are unsteady already
            look = _SetLook(drawing("sets", name), Pen.of(palette))
            sprites.cover(look, float(left), float(bottom), size, hidden_below_px)


def _set_place(name: str, view: View, floor_m: float) -> tuple[Floats, Floats]:
    """The lower left corner and the size, in pixels, of one of the copies of a set that stand side by side."""
    size = np.array(drawing("sets", name).size) / CM_PER_M * view.px_per_m
    left = view.size[0] / 2 - view.centre[0] * set_named(name).drift * view.px_per_m - size[0] / 2
    return np.array([left, view.to_px(np.array([0, floor_m]))[1]]), size


def colors_at(moment: Moment, view: View, palette: Palette, points_px: Floats) -> Floats:
    """The red, green and blue of the set or the picture at those points, or else of the paper. It needs no OpenGL."""
    name, assets = moment.settings.backdrop, moment.props.assets
    paper = np.tile(palette.paper[:3], (len(points_px), 1))
    if name is None or not (name in assets or _has_a_drawing(name)):
        return paper
    if name in assets:
        pixels = filling(assets[name], name, _coarse(view.size), False)
        shares = points_px / view.size
    else:
        pixels = _coarse_set(name, Pen.of(palette))
        corner, size = _set_place(name, view.at_depth(Floor.of(moment, view).back), moment.terrain.lowest)
        shares = (points_px - corner) / size
        shares[:, 0] %= 1
    rows, columns = pixels.shape[:2]
    across, up = (shares * (columns, rows)).astype(int).clip(0, (columns - 1, rows - 1)).T
    over = pixels[rows - 1 - up, across] / 255 * ((shares[:, 1:] >= 0) & (shares[:, 1:] <= 1))
    colors: Floats = over[:, :3] + (1 - over[:, 3:]) * paper
    return colors


def _coarse(size: tuple[float, float]) -> tuple[int, int]:
    width, height = (max(round(side * COARSE_PX / max(size)), 1) for side in size)
    return width, height


@lru_cache(maxsize=2)
def _coarse_set(name: str, pen: Pen | None) -> Pixels:
    picture = drawing("sets", name)
    return np.array(_SetLook(picture, pen).drawn(_coarse(picture.size)))


@lru_cache(maxsize=2)
def filling(data: bytes, name: str, size: tuple[int, int], keep_alpha: bool) -> Pixels:
    """Cropped at the sides or at the top, so that what it has for a floor stays."""
    picture, (width, height) = read_picture(data, name), size
    scale = max(width / picture.size[0], height / picture.size[1])
    across, up = (
        min(max(round(side * scale), least), 4 * max(size)) for side, least in zip(picture.size, size, strict=True)
    )
    pixels = np.array(picture.drawn((across, up)))[up - height :, (across - width) // 2 :][:, :width]
    if not keep_alpha:
        pixels = (pixels + (255 - pixels[..., 3:]) * np.array(PAPER)).round().astype(np.uint8)
    return np.ascontiguousarray(pixels)


@lru_cache(maxsize=2)
def tone_of(data: bytes, name: str) -> Color:
    red, green, blue, _ = (filling(data, name, (16, 16), False).mean(axis=(0, 1)) / 255).tolist()
    return red, green, blue, 1.0
