"""Drawings as textures. Each is rasterised for the size at which it is seen, in steps, and then kept."""

import math
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, Protocol

import moderngl
import numpy as np
from PIL import Image, ImageOps

from stickstage.formats.picture.layers import layers_of
from stickstage.formats.picture.reading import Picture, read_picture
from stickstage.formats.scene.props.prop_types import drawing, prop_type
from stickstage.formats.text.fonts.faces import FontFace
from stickstage.protocol.codec import Floats
from stickstage.protocol.scene.props import Prop
from stickstage.protocol.schemas import Color
from stickstage.services.renderer.flat.bites import bitten
from stickstage.services.renderer.flat.tints import tinted
from stickstage.services.renderer.gl import device, mesh
from stickstage.services.renderer.gl.painter import Painter
from stickstage.services.renderer.gl.palette import CHALK, DARK_BELOW_LUMA, INK, luma
from stickstage.services.renderer.gl.pen import Pen
from stickstage.services.renderer.state.props import PAINTED
from stickstage.services.renderer.text import Halo, fitted

if TYPE_CHECKING:
    from stickstage.services.renderer.graphics.canvas import Canvas

ATTRIBUTES = {"middle": 2, "angle": 1, "half_size": 2, "shown": 4}
CORNERS = {"lower_left": 3, "lower_right": 3, "upper_left": 3, "upper_right": 3}

STEPS_PER_DOUBLING = 2
LEAST_OVERSAMPLING = 1.3  # so that it stays crisp while it glides between pixels
LONGEST_SIDE_PX = 8192
KEPT_BYTES = 256 * 2**20
BORDER_PX = 2  # left clear, so that an edge is smooth at any angle
HALO_EM = 0.07


class Look(Protocol, Hashable):
    def drawn(self, size: tuple[int, int]) -> Image.Image:
        """With premultiplied alpha. It may be larger all round, for lines that spill over its edges."""


class Quad(NamedTuple):
    """Where a look is drawn, in pixels. `usual_px` is the size to rasterise it for, and `half` is negative across to
    mirror it.
    """

    usual_px: Floats
    middle: Floats
    half: Floats
    angle: float = 0.0


class PictureLook(NamedTuple):
    picture: Picture

    def drawn(self, size: tuple[int, int]) -> Image.Image:
        return self.picture.drawn(size)


class PropLook(NamedTuple):
    """`data` is the file of a user's own. Bare text is in `ink` unless it has a colour, with a halo of `paper`.

    With a `layer`, it is only that one of the picture's. A `tint` recolours all of it, as far as its alpha says.
    A theme may give it a `pen` to be redrawn with, and a `face` for its lettering.
    """

    prop: Prop
    data: bytes | None
    ink: Color
    paper: Color
    layer: int | None = None
    left: float = 1.0  # the share of it that has not been eaten
    tint: Color | None = None
    pen: Pen | None = None
    face: FontFace | None = None

    @property
    def takes_color(self) -> bool:
        """Whether anything of it is in the prop's `color`."""
        markup = self.picture.markup
        return (
            self.prop.kind in PAINTED
            or self.prop.kind == "text"
            or bool(markup and "currentColor" in markup.content + str(markup.attributes))
        )

    @property
    def picture(self) -> Picture:
        return read_picture(self.data, self.prop.kind) if self.data else drawing("props", self.prop.kind)

    def drawn(self, size: tuple[int, int]) -> Image.Image:
        prop, picture, is_lettered = self.prop, self.picture, True
        if self.layer is not None:
            _, attributes, picture = layers_of(picture)[self.layer]
            is_lettered = "data-lettered" in attributes
        dark = bool(luma(np.array(self.paper)) < DARK_BELOW_LUMA)
        if self.pen and prop.kind != "text":
            from stickstage.services.renderer.themed.props import redrawn, stand_in  # slow to load

            is_painted = prop.kind in PAINTED and self.layer is None
            image = redrawn(prop, stand_in(prop.kind, prop.size) if is_painted else picture, size, self.pen)
        else:
            image = _ladder(picture, prop, size, dark) if prop.rungs else picture.drawn(size, prop.color, dark=dark)
        if self.tint:
            image = tinted(image, self.tint)
        if self.left < 1:
            image = bitten(image, self.left)
        if not prop.turns and prop.facing < 0:
            image = ImageOps.mirror(image)
        if not (prop.text and prop.lettering and is_lettered):
            return image
        (left, bottom, right, top), (width, height) = prop.lettering, prop.size
        scale = size[0] / width, size[1] / height
        block = fitted(prop.text, (right - left) * scale[0], (top - bottom) * scale[1], self.face)
        if prop.kind == "text":
            text = block.rasterise(1, prop.color or self.ink, Halo(self.paper, HALO_EM))
        elif self.pen and self.pen.is_washed:
            text = block.rasterise(1, self.pen.ink)
        else:
            text = block.rasterise(1, CHALK if prop.color and luma(np.array(prop.color)) < DARK_BELOW_LUMA else INK)
        x = (width / 2 + prop.facing * (left + right) / 2) * scale[0] - text.width / 2
        y = (height / 2 - (bottom + top) / 2) * scale[1] - text.height / 2
        corner = round(x) + (image.width - size[0]) // 2, round(y) + (image.height - size[1]) // 2
        image.paste(text.convert("RGB"), corner, text)  # an opaque colour through a mask premultiplies it
        return image


def _ladder(picture: Picture, prop: Prop, size: tuple[int, int], dark: bool) -> Image.Image:
    """Its drawing, repeated or cut short to the prop's own number of rungs."""
    rung_px, drawn = math.ceil(size[1] / prop.rungs), prop_type(prop.kind).rungs
    tile = picture.drawn((size[0], rung_px * drawn), prop.color, dark=dark)
    image = Image.new(tile.mode, (size[0], rung_px * prop.rungs))
    for top in range(0, image.height, tile.height):
        image.paste(tile, (0, top))
    return image.resize(size, Image.Resampling.BILINEAR)


class Sprites:
    def __init__(self, painter: Painter) -> None:
        self._painter, self._frame_px = painter, painter.size
        self._textures: OrderedDict[tuple[Look, tuple[int, int], int], moderngl.Texture] = OrderedDict()
        self._opacity = 1.0

    @cached_property
    def canvas(self) -> "Canvas":
        """For the props that are vector drawings, in the same frame."""
        from stickstage.services.renderer.graphics.canvas import Canvas  # most scenes have none

        return Canvas(self._painter)

    @contextmanager
    def faded(self, opacity: float) -> Iterator[None]:
        """All that is drawn in the block has its opacity multiplied by that."""
        before = self._opacity
        self._opacity *= float(opacity)
        try:
            yield
        finally:
            self._opacity = before

    def draw(self, look: Look, usual_px: Floats, middle: Floats, half: Floats, angle: float = 0.0) -> None:
        """Takes the parts of a Quad."""
        if not self._opacity:
            return
        texture = self._texture(look, stepped := _stepped(usual_px, LEAST_OVERSAMPLING), BORDER_PX)
        self._draw(texture, [*middle, angle, *(half * texture.size / stepped), 0, 0, 1, 1])

    def draw_strokes(self, strokes: Floats) -> None:
        """Opaque `mesh.strokes` in pixels, from the back to the front. They fade as one shape."""
        if self._opacity < 1:
            strokes = mesh.merged(strokes[::-1])
            strokes[:, mesh.COLOR] *= (1, 1, 1, self._opacity)
        if len(strokes):
            self._painter.paint_once(strokes)

    def draw_partly(self, look: Look, times: Look, share: float, quad: Quad) -> None:
        """Only the pixels whose time is up to `share`. The picture of `times` has those as `reveal.frag` reads them."""
        stepped = _stepped(quad.usual_px, LEAST_OVERSAMPLING)
        texture, when = self._texture(look, stepped, BORDER_PX), self._texture(times, stepped, 0)
        size, quads = np.array(texture.size), device.quads("sprite", "reveal", **ATTRIBUTES)
        uniforms = {"times": 1, "times_span": tuple(size / when.size), "share": share, "opacity": self._opacity}
        for name, value in uniforms.items():
            quads.shaders[name] = value
        when.use(1)
        texture.use()
        quads.draw(np.array([[*quad.middle, quad.angle, *(quad.half * size / stepped), 0, 0, 1, 1]]), self._frame_px)

    def draw_quad(self, look: Look, usual_px: Floats, place: Callable[[Floats], Floats]) -> None:
        """`place` takes points of the drawing, from -1 to 1 with y up, to pixels and the scales of their depths."""
        texture = self._texture(look, stepped := _stepped(usual_px, LEAST_OVERSAMPLING), BORDER_PX)
        corners = place(np.array([(-1, -1), (1, -1), (-1, 1), (1, 1)]) * texture.size / stepped)
        self._fill(device.quads("corners", "sprite", **CORNERS), texture, corners.reshape(1, -1))

    def cover(self, look: Look, left: float, bottom: float, size: Floats, above_px: int) -> None:
        """Repeats it across the frame, from that corner, leaving out what is below `above_px`."""
        (width, height), texture = self._frame_px, self._texture(look, _stepped(size, 1), 0)
        low, high = max(bottom, above_px), min(bottom + size[1], height)
        if high > low:
            start = -left / size[0] % 1
            shown = start, (low - bottom) / size[1], start + width / size[0], (high - bottom) / size[1]
            texture.repeat_x = True
            self._draw(texture, [width / 2, (low + high) / 2, 0, width / 2, (high - low) / 2, *shown])

    def _draw(self, texture: moderngl.Texture, row: list[float]) -> None:
        self._fill(device.quads("sprite", "sprite", **ATTRIBUTES), texture, np.array([row]))

    def _fill(self, quads: device.Quads, texture: moderngl.Texture, rows: Floats) -> None:
        texture.use()
        quads.shaders["opacity"] = self._opacity
        quads.draw(rows, self._frame_px)

    def _texture(self, look: Look, size: tuple[int, int], border: int) -> moderngl.Texture:
        if (key := (look, size, border)) not in self._textures:
            image = ImageOps.expand(look.drawn(size), border, (0, 0, 0, 0))
            self._textures[key] = texture = device.context().texture(image.size, 4, image.tobytes())
            texture.repeat_x = texture.repeat_y = False
            while sum(4 * kept.width * kept.height for kept in self._textures.values()) > KEPT_BYTES + 4 * math.prod(
                image.size
            ):
                self._textures.popitem(last=False)
        self._textures.move_to_end(key)
        return self._textures[key]


def _stepped(size: Floats, oversampling: float) -> tuple[int, int]:
    longest = max(float(size.max()) * oversampling, 4)
    stepped = min(
        2 ** (math.ceil(math.log2(longest) * STEPS_PER_DOUBLING) / STEPS_PER_DOUBLING), LONGEST_SIDE_PX - 2 * BORDER_PX
    )
    # Rounded first, so that the last digits of a zoom cannot change the shorter side.
    width, height = (max(round(round(side / size.max(), 6) * stepped), 1) for side in size.tolist())
    return width, height
