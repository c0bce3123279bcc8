"""Draws a moment, back to front."""

import numpy as np

from stickstage.formats.scene.terrain import ENDLESS_GROUND
from stickstage.protocol.client.recording import Layer
from stickstage.protocol.codec import Ints
from stickstage.services.renderer.flat import backdrops
from stickstage.services.renderer.flat.actors import draw_by_depth, outside_doors
from stickstage.services.renderer.flat.effects.layering import slabs
from stickstage.services.renderer.flat.figures import head_boxes, rows_in_view
from stickstage.services.renderer.flat.floor import Floor, draw_floor
from stickstage.services.renderer.flat.ground import Ground
from stickstage.services.renderer.flat.hills import Hills
from stickstage.services.renderer.flat.overlay import draw_overlay
from stickstage.services.renderer.flat.prop_painting import draw_screen_props, props_in_view
from stickstage.services.renderer.flat.props.pens import draw_pens
from stickstage.services.renderer.flat.props.placements import shadow_strengths
from stickstage.services.renderer.flat.shadows import Casters, draw_shadows
from stickstage.services.renderer.flat.sprites import Sprites
from stickstage.services.renderer.gl.painter import Painter
from stickstage.services.renderer.gl.palette import Palette
from stickstage.services.renderer.gl.pixels import Pixels
from stickstage.services.renderer.state.moment import Moment
from stickstage.services.renderer.state.view import View
from stickstage.services.renderer.text import Block, bubbles
from stickstage.services.renderer.text.captions import captions, draw_captions
from stickstage.services.renderer.text.labels import draw_labels
from stickstage.services.renderer.text.panels import Panels

NO_BOXES = np.empty((0, 2, 2))
NO_CAPTIONS = (list[Block](), NO_BOXES, np.empty(0))


class Picture:
    """All that it keeps is a cache: the same moment gives the same pixels, whatever was drawn before.

    Without `keep_alpha`, a background that is not opaque is laid over a light one.
    """

    def __init__(self, size: tuple[int, int], *, keep_alpha: bool, overlay: tuple[Layer, ...] = ()) -> None:
        self._keep_alpha = keep_alpha
        self._overlay = overlay
        self._painter = Painter(size)
        self._hills = Hills(self._painter)
        self._ground = Ground(self._painter)
        self._panels = Panels(size)
        self._sprites = Sprites(size)
        self._seen: tuple[object, ...] = ()  # what the last frame's scenery depended on
        self._still: Pixels | None = None

    def draw(self, moment: Moment) -> Pixels:
        centre, extent = moment.camera
        view, palette = View.showing(centre, extent, self._painter.size), backdrops.palette_of(moment, self._keep_alpha)
        rows, props = rows_in_view(moment, view), props_in_view(moment, view)
        floor = Floor.of(moment, view)

        self._painter.begin()
        self._lay_scenery(moment, view, floor, palette)
        outside = outside_doors(moment, rows, props)[0]
        if moment.settings.shadows and palette.theme.shadow != "none":
            _cast_shadows(moment, view, floor, palette, outside, props)
        for its_rows, its_props, effects in slabs(moment, view, palette, rows, props):
            draw_by_depth(self._painter, self._sprites, moment, view, palette, its_rows, its_props)
            if len(effects):
                self._painter.paint_once(effects)
        draw_pens(self._painter, moment, view, palette)
        self._draw_words(moment, view, palette, outside)
        if self._overlay:
            draw_overlay(self._painter, self._panels, moment, view, rows, self._overlay)
        pixels, light = self._painter.read(), moment.reel.light(moment.tick)
        if light < 1:  # to black, or to nothing where there is no background
            channels = pixels if palette.background[3] < 1 else pixels[..., :3]
            channels[:] = (channels * np.uint16(round(256 * light))) >> 8
        return pixels

    def blank(self, moment: Moment) -> Pixels:
        """What the moment's picture would fade to."""
        is_opaque = backdrops.palette_of(moment, self._keep_alpha).background[3] == 1
        return np.full((*self._painter.size[::-1], 4), (0, 0, 0, 255 * is_opaque), np.uint8)

    def _lay_scenery(self, moment: Moment, view: View, floor: Floor, palette: Palette) -> None:
        """Once it has been the same for two frames, it is copied instead of drawn."""
        settings = moment.settings
        backdrop = settings.backdrop, palette, settings.floor, moment.props.assets.get(settings.backdrop or "")
        seen, before = (
            (*view.centre.tolist(), view.px_per_m, view.perspective.distance, floor, moment.terrain, *backdrop),
            self._seen,
        )
        if seen == before and self._still is not None:
            self._painter.paste(self._still, view.size[1])
        else:
            self._draw_scenery(moment, view, floor, palette)
            self._seen, self._still = seen, self._painter.read() if seen == before else None

    def _draw_scenery(self, moment: Moment, view: View, floor: Floor, palette: Palette) -> None:
        """Over a picture, or over nothing, ground that the scene has not asked for is left out."""
        name, assets, color = moment.settings.backdrop, moment.props.assets, moment.settings.background
        is_endless = moment.terrain.solids[0] == ENDLESS_GROUND
        is_bare = not moment.settings.floor or (is_endless and (name in assets or (color is not None and not color[3])))
        front, back = view.at_depth(floor.front), view.at_depth(floor.back)
        ground = None if is_bare else self._ground.survey(moment.terrain, front, palette)
        bedrock_px = ground.bedrock_px if ground else 0
        if name is not None and name in assets:
            self._painter.paste(backdrops.filling(assets[name], name, view.size, self._keep_alpha), view.size[1])
        elif name is not None:
            backdrops.draw_set(self._painter, self._sprites, name, back, moment.terrain.lowest, bedrock_px)
        elif palette.pattern == "hills":
            self._hills.draw(back, moment.terrain.lowest, hidden_below_px=bedrock_px)
        else:
            self._painter.fill_rows(palette.background, bedrock_px, view.size[1])
        if ground and floor.recedes:
            draw_floor(self._painter, moment.terrain, floor, view, palette)
        if ground:
            self._ground.draw(ground, front, palette)

    def _draw_words(self, moment: Moment, view: View, palette: Palette, rows: Ints) -> None:
        titles = draw_screen_props(self._sprites, moment, view, palette) if len(moment.props.on_screen) else NO_BOXES
        blocks, boxes, scales = captions(moment, view.size) if moment.speech or moment.narration else NO_CAPTIONS
        if moment.speech or len(moment.cast.labelled):
            heads = draw_labels(self._panels, moment, view, head_boxes(moment, view), rows)
            if shown := bubbles.bubbles(moment, view.size, np.vstack([heads, titles, boxes])):
                bubbles.draw_bubbles(self._panels, shown)
        if blocks:
            draw_captions(self._panels, blocks, boxes, scales)


def _cast_shadows(moment: Moment, view: View, floor: Floor, palette: Palette, rows: Ints, props: Ints) -> None:
    if len(rows):
        draw_shadows(Casters.actors(moment, rows), moment.terrain, view, palette.shadow_opacity, floor)
    if len(casters := props[moment.props.casts_shadow[props]]):
        opacity = palette.shadow_opacity * shadow_strengths(moment.prop_poses[casters])
        if opacity.any():
            draw_shadows(Casters.props(moment, casters[opacity > 0]), moment.terrain, view, opacity[opacity > 0], floor)
