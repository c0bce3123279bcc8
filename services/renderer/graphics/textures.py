"""Lettering and pictures as textures. Each is rasterised for the size at which it is seen, in steps, and then kept.

A run's texture has only its coverage, so its colour and opacity change for nothing.
"""

import math
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Literal, NamedTuple

import moderngl
from PIL import Image, ImageOps

from stickstage.formats.graphics.drawing import HALO_EM, GlyphRun, ink_box
from stickstage.formats.picture.reading import Picture
from stickstage.protocol.scene.values import Box
from stickstage.protocol.schemas import Color
from stickstage.services.renderer.gl import device
from stickstage.services.renderer.text import glyphs

STEPS_PER_DOUBLING = 3
LEAST_OVERSAMPLING = 1.4  # so that it stays crisp while it glides between pixels
LEAST_EM_PX = 4.0
LONGEST_SIDE_PX = 8000
KEPT_BYTES = 128 * 2**20
MOST_KEPT = 4096
BORDER_PX = 2  # left clear, so that an edge is smooth at any angle

RunLayer = Literal["halo", "letters", "emoji"]


class Stamp(NamedTuple):
    """A texture, and the box that it covers: for a run in its ems, and for a picture from 0 to 1."""

    texture: moderngl.Texture
    box: Box


class Textures:
    def __init__(self) -> None:
        self._kept: OrderedDict[Hashable, Stamp] = OrderedDict()
        self._bytes = 0

    def of_run(self, run: GlyphRun, layer: RunLayer, em_px: float) -> Stamp:
        """One layer of a run that is seen at that font size."""
        left, bottom, right, top = ink_box(run)
        stepped = min(_stepped(max(em_px, LEAST_EM_PX)), LONGEST_SIDE_PX / (max(right - left, top - bottom) + 1))
        return self._stamp((run, layer, stepped), lambda: _rasterised(run, layer, stepped))

    def of_picture(self, picture: Picture, color: Color | None, size_px: tuple[float, float]) -> Stamp:
        """A picture that is seen at that size."""
        width, height = (round(min(_stepped(max(side, 1)), LONGEST_SIDE_PX)) for side in size_px)

        def drawn() -> tuple[Image.Image, Box]:
            across, up = BORDER_PX / width, BORDER_PX / height
            image = ImageOps.expand(picture.drawn((width, height), color), BORDER_PX, (0, 0, 0, 0))
            return image, (-across, -up, 1 + across, 1 + up)

        return self._stamp((picture, color, width, height), drawn)

    def _stamp(self, key: Hashable, make: Callable[[], tuple[Image.Image, Box]]) -> Stamp:
        if (stamp := self._kept.get(key)) is not None:
            self._kept.move_to_end(key)
            return stamp
        image, box = make()
        if image.mode == "L":  # a software renderer samples four channels sooner than one
            image = Image.merge("RGBa", [image] * 4)
        texture = device.context().texture(image.size, 4, image.tobytes())
        texture.repeat_x = texture.repeat_y = False
        while self._kept and (self._bytes > KEPT_BYTES or len(self._kept) >= MOST_KEPT):
            self._bytes -= 4 * math.prod(self._kept.popitem(last=False)[1].texture.size)
        self._bytes += 4 * math.prod(image.size)
        self._kept[key] = stamp = Stamp(texture, box)
        return stamp


def _stepped(size_px: float) -> float:
    steps = math.ceil(round(math.log2(size_px * LEAST_OVERSAMPLING) * STEPS_PER_DOUBLING, 6))
    return float(2 ** (steps / STEPS_PER_DOUBLING))


def _rasterised(run: GlyphRun, layer: RunLayer, em_px: float) -> tuple[Image.Image, Box]:
    """An image of coverage, or for emoji one with premultiplied alpha, and the box that it covers."""
    margin_px = BORDER_PX + (math.ceil(HALO_EM * em_px) if layer == "halo" else 0)
    box = ink_box(run)
    left, bottom = (math.floor(side * em_px) - margin_px for side in box[:2])
    right, top = (math.ceil(side * em_px) + margin_px for side in box[2:])
    size, covered = (right - left, top - bottom), (left / em_px, bottom / em_px, right / em_px, top / em_px)
    placed = [(glyph, glyph.x_em * em_px - left, top - glyph.y_em * em_px) for glyph in run.glyphs]
    letters = [] if layer == "emoji" else [each for each in placed if not each[0].face.is_color]
    emoji = [] if layer == "letters" else [each for each in placed if each[0].face.is_color]

    coverage = glyphs.coverage(letters, em_px, size) if letters else Image.new("L", size)
    if emoji:
        image = Image.merge("RGBA", [coverage] * 4)
        for each in emoji:
            glyphs.paint_emoji(image, each, em_px)
        if layer == "emoji":
            return image.convert("RGBa"), covered
        coverage = image.getchannel("A")
    return (glyphs.thickened(coverage, HALO_EM * em_px) if layer == "halo" else coverage), covered
