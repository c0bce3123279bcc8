"""Draws any number of placed meshes, back to front, in one call.

The depth buffer makes a shape of overlapping strokes paint each pixel once. Every shape has a layer above all before
it, and a fragment's depth within the layer is its coverage. The stencils go first and leave the greatest coverage at
each pixel; of the strokes that follow, only the first with that coverage then passes the test.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

import moderngl
import numpy as np

from stickstage.protocol.codec import Floats, Ints
from stickstage.protocol.schemas import Color
from stickstage.services.renderer.gl import bending, device, mesh
from stickstage.services.renderer.gl.palette import WHITE, premultiplied
from stickstage.services.renderer.gl.pixels import Pixels

# An instance is a placement, then a few consecutive primitives, and what turns their shapes' numbers into layers.
FIRST, COUNT, LAYER_OFFSET = -3, -2, -1
RUN = {"first": 1, "count": 1, "layer_offset": 1}
ATTRIBUTES = {"origin": 2, "scale": 1, "tint": 4, **RUN}

LAYERS = 1 << 16  # as many as the mesh shaders can tell apart
INSTANCE_COST_PRIMITIVES = 2.0
PRIMITIVES_PER_ROW = 512  # as in primitives.glsl
STRIP_ROWS = 64  # pasted at a time, so that they stay in the processor's cache


def upright(origin_px: Floats | tuple[float, float] = (0.0, 0.0), scale: float = 1.0, tint: Color = WHITE) -> Floats:
    """A placement that does not bend: where the origin of a mesh lands, its pixels to a unit, and its tint."""
    return np.array([*origin_px, scale, *tint])


class MeshStore:
    """Primitives on the GPU: those that are kept, and after them those of the current frame."""

    def __init__(self, kept: Floats) -> None:
        self._primitives = np.zeros((0, mesh.WIDTH), np.float32)
        self._allocate(rows=len(kept) // PRIMITIVES_PER_ROW + 1)
        self._kept = 0
        self.keep(kept)

    def keep(self, primitives: Floats) -> int:
        """Adds to those that are kept, in the place of any passing ones, and gives the index of the first."""
        first = self.add_passing(primitives)
        self._kept += len(primitives)
        return first

    def add_passing(self, passing: Floats) -> int:
        """Replaces the primitives that change every frame, and gives the index of the first."""
        first, end = self._kept, self._kept + len(passing)
        first_row, end_row = first // PRIMITIVES_PER_ROW, -(-end // PRIMITIVES_PER_ROW)
        if end > len(self._primitives):
            self._allocate(rows=end_row + end_row // 2)
            first_row = 0
        if len(passing):
            self.shape[first:end] = self.shape[max(first - 1, 0)] * (first > 0) + passing[:, mesh.STARTS_SHAPE].cumsum()
            self._primitives[first:end] = passing
            self._primitives[first:end, mesh.STARTS_SHAPE] = self.shape[first:end]
            rows = self._primitives[first_row * PRIMITIVES_PER_ROW : end_row * PRIMITIVES_PER_ROW]
            self.texture.write(rows, viewport=(0, first_row, self.texture.width, end_row - first_row))
        return first

    def primitives(self, first: int, count: int) -> Floats:
        """A copy of some primitives, as they were given."""
        copy = self._primitives[first : first + count].astype(float)
        copy[:, mesh.STARTS_SHAPE] = np.diff(self.shape[first : first + count], prepend=-1) != 0
        return copy

    def _allocate(self, rows: int) -> None:
        self.texture = device.context().texture((PRIMITIVES_PER_ROW * mesh.WIDTH // 4, rows), 4, dtype="f4")
        self.texture.filter = moderngl.NEAREST, moderngl.NEAREST
        self._primitives = np.pad(self._primitives, ((0, rows * PRIMITIVES_PER_ROW - len(self._primitives)), (0, 0)))
        self.shape: Ints = self._primitives[:, mesh.STARTS_SHAPE].astype(np.intp)  # the number of each one's shape


class Painter:
    """Owns the picture's framebuffer, which holds premultiplied sRGB."""

    def __init__(self, size: tuple[int, int]) -> None:
        self.size = size
        self._gl = device.context()
        self._pixels, depths = self._gl.texture(size, 4), self._gl.depth_renderbuffer(size)
        self._pixels.repeat_x = self._pixels.repeat_y = False
        self._frame = self._gl.framebuffer(self._pixels, depths)
        self._depths = self._gl.framebuffer(depth_attachment=depths)
        self._scratch = MeshStore(mesh.join([]))
        self._layers_used = LAYERS  # they carry on from frame to frame, so the depths are seldom cleared

    def begin(self) -> None:
        """Starts a frame. Every row of it must then be pasted or filled, since nothing is cleared."""
        self._gl.gc()
        self._frame.use()
        self._gl.enable_only(moderngl.BLEND)

    def paste(self, rows: Pixels, top_px: int) -> None:
        """Replaces whole rows. A software renderer copies pixels ten times as fast as it shades them."""
        width, height = self.size
        first = height - top_px
        rows = rows[max(-first, 0) : max(top_px, 0)]
        for done in range(0, len(rows), STRIP_ROWS):
            strip = np.ascontiguousarray(rows[done : done + STRIP_ROWS])
            self._pixels.write(strip, viewport=(0, max(first, 0) + done, width, len(strip)))

    def fill_rows(self, color: Color, bottom_px: int, top_px: int) -> None:
        rows = _flat_rows(color, self.size[0])
        for top in range(top_px, bottom_px, -STRIP_ROWS):
            self.paste(rows[: top - bottom_px], top)

    @contextmanager
    def clipped(self, window: Ints) -> Iterator[None]:
        """Nothing in the block is drawn outside a window, which is a top left and a bottom right corner in pixels."""
        self._frame.scissor = (*window[0].tolist(), *(window[1] - window[0]).tolist())
        try:
            yield
        finally:
            self._frame.scissor = 0, 0, *self.size

    @contextmanager
    def as_texture(self) -> Iterator[moderngl.Texture]:
        """The frame so far, to be drawn into other framebuffers. After the block, its own is in use again."""
        try:
            yield self._pixels
        finally:
            self._frame.use()

    def read(self) -> Pixels:
        width, height = self.size
        pixels = np.empty((height, width, 4), np.uint8)
        self._pixels.read_into(pixels)
        return pixels

    def paint_runs(self, store: MeshStore, placements: device.Singles, first: Ints, count: Ints) -> None:
        """Draws, under each `bending` placement in turn, `count` primitives of the store from `first` on."""
        if not (runs := np.count_nonzero(count)):
            return
        first_shape = store.shape.take(first, mode="clip")
        shapes = (store.shape[first + count - 1] - first_shape + 1) * (count > 0)
        layer_offset = shapes.cumsum() - shapes - first_shape

        # An instance costs a software renderer as much as several primitives do, so long runs go in batches.
        batch = min(round(math.sqrt(INSTANCE_COST_PRIMITIVES * count.sum() / runs)), device.MOST_QUADS)
        batches = -(-count // batch)
        run = np.arange(len(count)).repeat(batches)
        done = (np.arange(len(run)) - (batches.cumsum() - batches)[run]) * batch
        first, count = first[run] + done, np.minimum(count[run] - done, batch)
        rows = _instances(placements.take(run, axis=0), first, count)
        quads = device.quads("bending", "mesh", **bending.ATTRIBUTES, **RUN)
        self._paint_layers(quads, store, rows, layer_offset[run], batch)

    def paint(self, store: MeshStore, placement: Floats, primitives: Ints) -> None:
        """Draws some of the store's primitives, which must be in its order, under one placement."""
        if len(primitives):
            rows = _instances(placement, primitives, 1)
            quads = device.quads("mesh", "mesh", **ATTRIBUTES)
            self._paint_layers(quads, store, rows, -store.shape[primitives[:1]], batch=1)

    def paint_once(self, primitives: Floats) -> None:
        """Draws a mesh in pixels that will not be needed again."""
        self.paint(self._scratch, upright(), self._scratch.add_passing(primitives) + np.arange(len(primitives)))

    def flood(self, store: MeshStore, placement: Floats, primitives: Ints, above_px: int) -> None:
        """Fills opaque triangles with hard edges, at a fraction of the cost, in the rows from `above_px` up."""
        width, height = self.size
        store.texture.use()
        self._gl.disable(moderngl.BLEND)
        self._frame.scissor = 0, 0, width, height - above_px
        quads = device.quads("mesh", "plain", **ATTRIBUTES)
        quads.shaders["layers"] = LAYERS
        quads.draw(_instances(placement, primitives, 1), self.size)
        self._frame.scissor = 0, 0, width, height
        self._gl.enable(moderngl.BLEND)

    def _paint_layers(
        self, quads: device.Quads, store: MeshStore, rows: device.Singles, layer_offset: Ints, batch: int
    ) -> None:
        """More shapes than layers take several passes, in each of which the shader skips those out of range."""
        layers = int(layer_offset[-1] + store.shape[int(rows[-1, FIRST] + rows[-1, COUNT]) - 1]) + 1
        store.texture.use()
        quads.shaders["layers"] = LAYERS
        self._gl.enable(moderngl.DEPTH_TEST)
        for painted in range(0, layers, LAYERS):
            if self._layers_used + layers - painted > LAYERS:
                self._clear_depths()
            rows[:, LAYER_OFFSET] = layer_offset + (self._layers_used - painted)
            quads.draw(rows, self.size, batch)
            self._layers_used += min(layers - painted, LAYERS)
        self._gl.disable(moderngl.DEPTH_TEST)

    def _clear_depths(self) -> None:
        self._depths.use()  # moderngl clears within the scissor of the framebuffer in use
        self._depths.clear(depth=0.0)
        self._frame.use()
        self._layers_used = 0


@lru_cache(maxsize=8)
def _flat_rows(color: Color, width: int) -> Pixels:
    return np.tile(np.round(np.multiply(premultiplied(color), 255)).astype(np.uint8), (STRIP_ROWS, width, 1))


def _instances(placements: Floats | device.Singles, first: Ints, count: Ints | int) -> device.Singles:
    rows = np.zeros((len(first), placements.shape[-1] + len(RUN)), np.float32)
    rows[:, :FIRST], rows[:, FIRST], rows[:, COUNT] = placements, first, count
    return rows
