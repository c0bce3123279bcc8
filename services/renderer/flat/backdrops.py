"""A built-in set, which moves with the stage, or a user's picture, which fills the frame and keeps still."""

from functools import lru_cache

import numpy as np

from stickstage.formats.picture.reading import read_picture
from stickstage.formats.scene.props.prop_types import CM_PER_M, drawing, set_named
from stickstage.protocol.scene import Color
from stickstage.services.renderer.flat.sprites import PictureLook, Sprites
from stickstage.services.renderer.gl.painter import Painter
from stickstage.services.renderer.gl.palette import PAPER
from stickstage.services.renderer.gl.pixels import Pixels
from stickstage.services.renderer.state.view import View


def draw_set(painter: Painter, sprites: Sprites, name: str, view: View, floor_m: float, hidden_below_px: int) -> None:
    scenery, picture = set_named(name), drawing("sets", name)
    painter.fill_rows(scenery.sky, hidden_below_px, view.size[1])
    if picture.markup and picture.markup.content.count("<") > 2:  # it has more than its description
        size = np.array(picture.size) / CM_PER_M * view.px_per_m
        left = view.size[0] / 2 - view.centre[0] * scenery.drift * view.px_per_m - size[0] / 2
        bottom = view.to_px(np.array([0, floor_m]))[1]
        sprites.cover(PictureLook(picture), float(left), float(bottom), size, hidden_below_px)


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
