"""Draws what one camera sees of some things: lit and outlined, or as plain measurements."""

import math
from collections.abc import Sequence

import moderngl
import numpy as np

from stickstage.kinematics.geometry.lens import NEAREST_M, Lens
from stickstage.kinematics.skinning import extent
from stickstage.protocol.codec import Floats
from stickstage.protocol.records.solids import VERTEX, Lines, Model, Thing
from stickstage.protocol.schemas import Color
from stickstage.services.renderer.gl import device
from stickstage.services.renderer.solid.canvas import cached_by_size
from stickstage.services.renderer.solid.lights import Lighting
from stickstage.services.renderer.solid.models import Instance, Strokes
from stickstage.services.renderer.solid.programs import UNITS, draw_quad, program, set_uniforms

# At a line scale of 1.
EDGE_PX, CONTOUR_PX, OUTLINE_PX = 1.7, 1.0, 1.4
EDGE: Color = (0.1, 0.1, 0.13, 1.0)
CONTOUR: Color = (0.22, 0.16, 0.12, 0.6)
NO_PAINT: Color = (0.0, 0.0, 0.0, 0.0)

CLEARANCE_M = 25.0  # before and behind the things, for the floor and the lines
# A thing in the far distance gets no shadow, so that the maps are not stretched thin.
SHADOWED_DEPTHS, SHADOWED_M = 4.0, 4.0  # times the nearest thing's distance, or else this one
NEAR_SHARE = 0.05  # of the distance to the nearest thing, within which a perspective camera sees nothing


class ViewPasses:
    """The passes that draw some things from one camera. `line_scale` multiplies the width of every line."""

    def __init__(self, lens: Lens, models: Sequence[Model], things: Sequence[Thing], line_scale: float) -> None:
        self.lens = lens
        things = [thing for thing in things if models[thing.model].triangles]
        self.things = [Instance(thing, models[thing.model], lens.view) for thing in things]
        self.solid = [instance for instance in self.things if instance.thing.opacity >= 1]
        points = extent(models, things)
        self.extent = points if len(points) else np.zeros((1, 3))
        depths = lens.depth(self.extent)
        shadows_end = math.inf if lens.orthographic else SHADOWED_DEPTHS * max(depths.min(), SHADOWED_M)
        self.foreground = self.extent[depths <= shadows_end]
        self.lighting = Lighting(lens, self.foreground)
        self.line_scale = line_scale
        self.uniforms: dict[str, object] = {
            "projection": self._projection(),
            "frame_px": lens.size,
            "zoom": lens.zoom,
            "orthographic": lens.orthographic,
        }

    def draw_gbuffer(self, things: Sequence[Instance]) -> moderngl.Texture:
        """Draws the G-buffer: each pixel's normal, then its depth in metres. All are 0 where there is nothing."""
        maps = _maps(self.lens.size)
        maps.gbuffer_frame.use()
        maps.gbuffer_frame.clear(depth=0.0)
        _cull("front", moderngl.DEPTH_TEST)
        shaders = set_uniforms(program("surface", "gbuffer"), **self.uniforms)
        for instance in things:
            instance.draw(shaders)
        return maps.gbuffer

    def read_gbuffer(self) -> device.Singles:
        """The G-buffer of all its things, as (row, column, 4)."""
        return np.frombuffer(self.draw_gbuffer(self.things).read(), np.float32).reshape(*self.lens.size[::-1], 4)

    def light(self, key_map_px: int) -> None:
        """Draws the shadow map and the ambient occlusion, for `draw_surfaces`."""
        self.lighting.draw_shadow_map(self.solid, key_map_px)
        self.draw_gbuffer(self.solid).use(UNITS["gbuffer"])
        context, maps = device.context(), _maps(self.lens.size)
        maps.unoccluded.use()
        maps.unoccluded.clear(1.0, 1.0)
        maps.occlusion_frame.use()
        context.enable_only(moderngl.DEPTH_TEST)
        context.depth_func = "<"  # only where the G-buffer has something
        draw_quad("fullscreen", "occlusion", **self.uniforms, **self.lighting.uniforms)
        context.depth_func = ">"
        maps.occlusion.use(UNITS["occlusion"])

    def draw_surfaces(self, frame: moderngl.Framebuffer) -> None:
        """Draws the lit surfaces with their outlines: the opaque ones, then the rest from far to near. Call `light`
        first.
        """
        for instance in self.solid:
            self._draw_surface(instance)
        for instance in self.solid:
            self._draw_outline(instance)
        translucent = [instance for instance in self.things if instance.thing.opacity < 1]
        for instance in sorted(translucent, key=lambda each: -self.lens.depth(each.thing.bones[:, :3, 3]).mean()):
            frame.color_mask = (False,) * 4
            self._draw_surface(instance)
            frame.color_mask = (True,) * 4
            device.context().depth_func = ">="
            self._draw_surface(instance)
            device.context().depth_func = ">"
            self._draw_outline(instance)

    def draw_drafts(self) -> None:
        """Draws each thing in one pass, lit at its vertices. It needs no `light`."""
        shaders = set_uniforms(program("draft", "draft"), **self.uniforms, **self.lighting.uniforms)
        for instance in sorted(self.things, key=lambda instance: -instance.thing.opacity):
            thing = instance.thing
            _cull("front", moderngl.DEPTH_TEST | (moderngl.BLEND if thing.opacity < 1 else 0))
            instance.skin_and_draw(set_uniforms(shaders, paint=thing.paint or NO_PAINT, opacity=thing.opacity))
            self._draw_edges(instance)

    def draw_lines(self, batches: Sequence[Lines]) -> None:
        for lines in batches:
            ends = np.zeros(lines.ends.shape[:2], VERTEX)
            ends["point"], ends["weights"][..., 0] = (lines.ends - self.lens.position) @ self.lens.axes.T, 255
            strokes = Strokes(ends.tobytes())
            self._draw_strokes(strokes, np.eye(4)[None], lines.color, lines.width_px, on_top=lines.on_top)

    def _draw_surface(self, instance: Instance) -> None:
        thing = instance.thing
        _cull("front", moderngl.DEPTH_TEST | (moderngl.BLEND if thing.opacity < 1 else 0))
        shaders = set_uniforms(program("surface", "surface"), **self.uniforms, **self.lighting.uniforms)
        instance.draw(set_uniforms(shaders, paint=thing.paint or NO_PAINT, opacity=thing.opacity))

    def _draw_outline(self, instance: Instance) -> None:
        thing = instance.thing
        if thing.outline and thing.opacity >= 1:
            _cull("back", moderngl.DEPTH_TEST)
            shaders = set_uniforms(program("outline", "outline"), **self.uniforms)
            instance.draw(set_uniforms(shaders, width_px=OUTLINE_PX * self.line_scale, paint=thing.paint or NO_PAINT))
        self._draw_edges(instance)

    def _draw_edges(self, instance: Instance) -> None:
        model, thing = instance.model, instance.thing
        if thing.contours:
            self._draw_strokes(model.contours, instance.bones, CONTOUR, CONTOUR_PX)
        self._draw_strokes(model.edges, instance.bones, (*EDGE[:3], thing.opacity**0.5), EDGE_PX)

    def _draw_strokes(
        self, strokes: Strokes, bones: Floats, ink: Color, width_px: float, *, on_top: bool = False
    ) -> None:
        context = device.context()
        context.enable_only(moderngl.BLEND | (0 if on_top else moderngl.DEPTH_TEST))
        context.fbo.depth_mask = False
        shaders = set_uniforms(program("stroke", "stroke"), **self.uniforms)
        strokes.draw(set_uniforms(shaders, ink=ink, width_px=width_px * self.line_scale), bones)
        context.fbo.depth_mask = True

    def _projection(self) -> Floats:
        """Like the flat renderer's, it is upside down, and what is nearer has the greater depth."""
        lens, depths = self.lens, self.lens.depth(self.extent)
        near, far = depths.min() - CLEARANCE_M, max(depths.max(), 0) + CLEARANCE_M
        matrix = np.diag([2 * lens.zoom / lens.size[0], -2 * lens.zoom / lens.size[1], 0.0, 1.0])
        if lens.orthographic:
            matrix[2, 2:] = np.array([2, far + near]) / (far - near)
        else:
            near = max(NEAR_SHARE * depths.min(), NEAREST_M)
            matrix[2:, 2:] = [np.array([far + near, 2 * far * near]) / (far - near), (-1, 0)]
        return matrix


def _cull(face: str, flags: int) -> None:
    """The picture is upside down, so OpenGL's "front" is the side turned away."""
    device.context().enable_only(flags | moderngl.CULL_FACE)
    device.context().cull_face = face


class _Maps:
    """The G-buffer and the occlusion map of one picture size."""

    def __init__(self, size: tuple[int, int]) -> None:
        context = device.context()
        self.gbuffer, self.occlusion = context.texture(size, 4, dtype="f4"), context.texture(size, 4)
        self.gbuffer.filter = moderngl.NEAREST, moderngl.NEAREST
        depths = context.depth_renderbuffer(size)
        self.gbuffer_frame = context.framebuffer(self.gbuffer, depths)
        self.occlusion_frame = context.framebuffer(self.occlusion, depths)
        self.occlusion_frame.depth_mask = False
        self.unoccluded = context.framebuffer(self.occlusion)  # for clearing it without the depths


_maps = cached_by_size(_Maps)
