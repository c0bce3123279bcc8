"""Draws an actor's body into the flat picture: lit in a small picture of its own, which is then laid over it."""

import moderngl
import numpy as np

from stickstage.kinematics.geometry.lens import Lens
from stickstage.kinematics.geometry.space import unit
from stickstage.kinematics.skinning import extent
from stickstage.protocol.codec import Floats
from stickstage.protocol.records.solids import Model, Thing
from stickstage.protocol.scene.actors import DEFAULT_HEIGHT_M
from stickstage.services.renderer.gl import device
from stickstage.services.renderer.gl.pen import CHOSEN_POWER, Pen
from stickstage.services.renderer.solid.canvas import cached_by_size, canvas
from stickstage.services.renderer.solid.models import Instance
from stickstage.services.renderer.solid.passes import NO_PAINT, ViewPasses
from stickstage.services.renderer.solid.programs import UNITS, draw_quad, program, set_uniforms
from stickstage.services.renderer.state.view import View

TILE_STEP_PX = 96  # sizes come in steps, so that few framebuffers are ever made
SKETCH_STEP_PX = 32
MARGIN_PX, MARGIN_SHARE = 3.0, 0.03
KEY_MAP_PX = 512
FULL_LINES_PX = 520.0  # the height of an actor whose outline is as wide as it is in the studio
LINE_SCALES = (0.45, 2.5)
LAMPS = {"key": unit(np.array((-0.45, 0.62, 0.64))), "fill": unit(np.array((0.8, 0.1, 0.6)))}
DEPTH_HEIGHTS = 4.0  # before and behind a sketched body
INKED_LINE = 0.7  # of a theme's line width
FINEST_LINE_PX, FINEST_DOTS_PX = 1.0, 3.5


def draw_body(
    view: View, model: Model, thing: Thing, height_m: float, *, sketched: bool = False, pen: Pen | None = None
) -> None:
    """Draws a body onto the framebuffer in use, which is left as the flat renderer has it.

    `view` is that of the actor's depth. One that is `sketched` has no shadows, creases or paint, and costs a software
    renderer a tenth as much. One that is drawn with a theme's `pen` is flat, within an outline.
    """
    extremes = extent([model], [thing])
    corners = view.to_px(extremes[:, :2])
    height_px = height_m * view.px_per_m
    margin = MARGIN_PX + MARGIN_SHARE * height_px * (not sketched or bool(pen))
    low = np.maximum(np.floor(corners.min(axis=0) - margin), 0)
    span = np.minimum(corners.max(axis=0) + margin, view.size) - low
    if (span <= 0).any():
        return
    step = SKETCH_STEP_PX if sketched or pen else TILE_STEP_PX
    width, height = (step * np.ceil(span / step)).astype(int).tolist()
    centre = view.centre + (low + np.divide((width, height), 2) - view.half_size_px) / view.px_per_m
    level = np.append(centre, extremes[:, 2].mean())
    lens = Lens((width, height), level, np.eye(3), orthographic=True, zoom=view.px_per_m)

    context = device.context()
    picture = context.fbo
    tile = _sketch(lens, model, thing, height_m, pen) if sketched or pen else _light(lens, model, thing, height_px)
    tile.use(UNITS["picture"])
    picture.use()
    context.enable_only(moderngl.BLEND)
    picture.viewport = int(low[0]), view.size[1] - int(low[1]) - height, width, height  # the top row is first
    draw_quad("fullscreen", "shrink" if sketched or pen else "tile")
    picture.viewport = 0, 0, *view.size


def _light(lens: Lens, model: Model, thing: Thing, height_px: float) -> moderngl.Texture:
    passes = ViewPasses(lens, [model], [thing], line_scale=float(np.clip(height_px / FULL_LINES_PX, *LINE_SCALES)))
    passes.light(KEY_MAP_PX)
    tile = canvas(lens.size)
    tile.begin()
    passes.draw_surfaces(tile.frame)
    return tile.resolve()


def _sketch(lens: Lens, model: Model, thing: Thing, height_m: float, pen: Pen | None) -> moderngl.Texture:
    """At twice the size, which llvmpipe draws far sooner than it does four samples a pixel."""
    (width, height), context = lens.size, device.context()
    texture, frame = _sketch_target((2 * width, 2 * height))
    frame.use()
    frame.clear(depth=0.0)
    context.enable_only(moderngl.DEPTH_TEST | moderngl.CULL_FACE)
    context.cull_face = "front"  # the picture is upside down
    projection: Floats = np.diag([2 * lens.zoom / width, -2 * lens.zoom / height, 1 / (DEPTH_HEIGHTS * height_m), 1])
    instance = Instance(thing, model, lens.view)
    if pen:
        _ink(
            instance, pen, set_uniforms(program("inked", "inked"), projection=projection, **LAMPS), lens.zoom, height_m
        )
    else:
        instance.skin_and_draw(set_uniforms(program("sketch", "sketch"), projection=projection, **LAMPS))
    return texture


def _ink(instance: Instance, pen: Pen, shaders: moderngl.Program, px_per_m: float, height_m: float) -> None:
    """Its near side in flat colours, and then its far side, swollen so that it shows all round as a line."""
    thing, dots_px = instance.thing, pen.halftone * px_per_m
    line = pen.outline(thing.paint, chosen=True) if thing.paint else pen.ink
    set_uniforms(shaders, paint=thing.paint or NO_PAINT, opacity=thing.opacity, line=tuple(line[:3]))
    set_uniforms(shaders, paper=pen.paper[:3], strength=pen.strength**CHOSEN_POWER, swell_m=0.0)
    instance.skin_and_draw(set_uniforms(shaders, dot_spacing_px=2 * dots_px * (dots_px > FINEST_DOTS_PX)))
    device.context().cull_face = "back"
    width_m = max(INKED_LINE * pen.line_width * height_m / DEFAULT_HEIGHT_M, FINEST_LINE_PX / px_per_m)
    instance.skin_and_draw(set_uniforms(shaders, swell_m=width_m))


@cached_by_size
def _sketch_target(size: tuple[int, int]) -> tuple[moderngl.Texture, moderngl.Framebuffer]:
    texture = device.context().texture(size, 4)
    texture.repeat_x = texture.repeat_y = False
    return texture, device.context().framebuffer(texture, device.context().depth_renderbuffer(size))
