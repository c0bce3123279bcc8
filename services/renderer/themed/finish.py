"""The last passes over a frame: the page showing through what is drawn on it, and light spreading from that."""

import math
from functools import cached_property

import moderngl
import numpy as np
from PIL import Image

from stickstage.kinematics.geometry.curves import smoothstep
from stickstage.protocol.scene.theme import Theme
from stickstage.services.renderer.gl import device
from stickstage.services.renderer.gl.painter import Painter
from stickstage.services.renderer.gl.pixels import Pixels
from stickstage.services.renderer.themed.page import clouds

TOOTH = (1.7 / 720, 1.25 / 720)  # of the shorter side: how wide and how tall the page's pits are
PATCH = 14 / 720  # and the patches in which it is rougher
LIGHT_PX = 150  # the shorter side of the picture in which light is spread
GLOW_GAIN = 4.0
PAGE_UNIT = 6  # the texture unit; solid drawing has those below


class Finish:
    """For pictures of one theme on one `page`, which is all that is behind what is drawn."""

    def __init__(self, painter: Painter, theme: Theme, page: Pixels) -> None:
        self._painter, self.theme, self.page = painter, theme, page
        self._gl, size = device.context(), painter.size
        width, height = (min(math.ceil(side * LIGHT_PX / min(size)), side) for side in size)
        self._small = width, height

    def apply(self) -> None:
        if self.theme.grain:
            self._wear()
        if self.theme.glow:
            self._spread_light()

    def _wear(self) -> None:
        """Each pixel goes back towards the page by the depth of the pit that it is in."""
        self._pits.use()
        if self._is_see_through:  # the texture has no colour, and takes away what is there
            self._gl.blend_func = moderngl.ZERO, moderngl.ONE_MINUS_SRC_ALPHA
        _cover("cover", self._painter.size)
        self._gl.blend_func = moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA

    def _spread_light(self) -> None:
        (lights, lights_frame), (smeared, smeared_frame) = self._targets
        self._gl.disable(moderngl.BLEND)
        with self._painter.as_texture() as picture:
            self._small_page.use(PAGE_UNIT)
            for source, target, fragment, uniforms in (
                (picture, lights_frame, "lights", {"page": PAGE_UNIT}),
                (lights, smeared_frame, "blur", {"axis": (1, 0), "gain": 1.0}),
                (smeared, lights_frame, "blur", {"axis": (0, 1), "gain": GLOW_GAIN * self.theme.glow}),
            ):
                target.use()
                source.use()
                _cover(fragment, self._small, **uniforms)
        self._gl.enable(moderngl.BLEND)
        self._gl.blend_func = moderngl.ONE_MINUS_DST_COLOR, moderngl.ONE  # as light adds up on a screen
        lights.use()
        _cover("cover", self._painter.size)
        self._gl.blend_func = moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA

    @cached_property
    def _is_see_through(self) -> bool:
        return bool(self.page[..., 3].min() < 255)

    @cached_property
    def _pits(self) -> moderngl.Texture:
        """The page, with the depth of each pit for its alpha."""
        size, short = self._painter.size, min(self._painter.size)
        fine = clouds(size, (max(TOOTH[0] * short, 1), max(TOOTH[1] * short, 1)), 1)
        rough = clouds(size, (PATCH * short, PATCH * short), 2)
        depth = self.theme.grain * smoothstep(1.9 * fine + 0.7 * rough - 1.15)
        pits = np.round(self.page * depth[..., None]).astype(np.uint8)
        pits[..., 3] = np.round(255 * depth * (1 - self.page[..., 3] / 255 * self._is_see_through))
        texture = self._gl.texture(size, 4, pits.tobytes())
        texture.filter = moderngl.NEAREST, moderngl.NEAREST
        return texture

    @cached_property
    def _small_page(self) -> moderngl.Texture:
        small = Image.fromarray(self.page[..., :3]).resize(self._small, Image.Resampling.BOX)
        return self._gl.texture(self._small, 4, small.convert("RGBA").tobytes())

    @cached_property
    def _targets(self) -> list[tuple[moderngl.Texture, moderngl.Framebuffer]]:
        textures = [self._gl.texture(self._small, 4) for _ in range(2)]
        for texture in textures:
            texture.repeat_x = texture.repeat_y = False
        return [(texture, self._gl.framebuffer(texture)) for texture in textures]


def _cover(fragment: str, size: tuple[int, int], **uniforms: object) -> None:
    quads = device.quads("cover", fragment, box=4)
    for name, value in uniforms.items():
        quads.shaders[name] = value
    quads.draw(np.array([(0, 0, *size)], np.float32), size)
