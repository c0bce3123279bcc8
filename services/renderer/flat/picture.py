"""Draws a moment, back to front."""

import numpy as np

from stickstage.formats.scene.terrain import ENDLESS_GROUND
from stickstage.protocol.client.recording import Layer
from stickstage.protocol.codec import Ints
from stickstage.services.renderer.flat.actors import draw_by_depth, outside_doors
from stickstage.services.renderer.flat.effects.layering import slabs
from stickstage.services.renderer.flat.figures import head_boxes, rows_in_view
from stickstage.services.renderer.flat.overlay import draw_overlay
from stickstage.services.renderer.flat.prop_painting import draw_overlaid_props, draw_screen_props, props_in_view
from stickstage.services.renderer.flat.props.pens import draw_pens
from stickstage.services.renderer.flat.props.placements import shadow_strengths
from stickstage.services.renderer.flat.scenery import backdrops
from stickstage.services.renderer.flat.scenery.floor import Floor, draw_floor
from stickstage.services.renderer.flat.scenery.ground import Ground, is_blank
from stickstage.services.renderer.flat.scenery.hills import draw_hills
from stickstage.services.renderer.flat.scenery.shadows import Casters, draw_shadows
from stickstage.services.renderer.flat.sprites import Sprites
from stickstage.services.renderer.gl import device
from stickstage.services.renderer.gl.painter import Painter
from stickstage.services.renderer.gl.palette import Palette
from stickstage.services.renderer.gl.pen import Pen
from stickstage.services.renderer.gl.pixels import Pixels
from stickstage.services.renderer.state.moment import Moment
from stickstage.services.renderer.state.view import View
from stickstage.services.renderer.text import bubbles
from stickstage.services.renderer.text.captions import NO_CAPTIONS, captions, draw_captions
from stickstage.services.renderer.text.labels import draw_labels
from stickstage.services.renderer.text.panels import Panels
from stickstage.services.renderer.themed import effects
from stickstage.services.renderer.themed.finish import Finish
from stickstage.services.renderer.themed.hand import brush_for
from stickstage.services.renderer.themed.page import page

NO_BOXES = np.empty((0, 2, 2))


class Picture:
    """All that it keeps is a cache: the same moment gives the same pixels, whatever was drawn before.

    Without `keep_alpha`, a background that is not opaque is laid over a light one.
    """

    def __init__(self, size: tuple[int, int], *, keep_alpha: bool, overlay: tuple[Layer, ...] = ()) -> None:
        self._keep_alpha = keep_alpha
        self._overlay = overlay
        self._painter = Painter(size)
        self._ground = Ground(self._painter)
        self._panels = Panels(size)
        self._sprites = Sprites(self._painter)
        self._seen: tuple[object, ...] = ()  # what the last frame's scenery depended on
        self._still: Pixels | None = None
        self._finish: Finish | None = None

    def draw(self, moment: Moment) -> Pixels:
        centre, extent = moment.camera
        view, palette = View.showing(centre, extent, self._painter.size), backdrops.palette_of(moment, self._keep_alpha)
        rows, floor = rows_in_view(moment, view), Floor.of(moment, view)

        self._painter.begin()
        with device.using(brush_for(palette, view, None)):
            self._lay_scenery(moment, view, floor, palette)
        with device.using(brush_for(palette, view, moment.seconds)):
            self._draw_stage(moment, view, floor, palette, rows)
        if palette.theme.grain or palette.theme.glow:
            self._finish_for(moment, palette).apply()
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

    def _draw_stage(self, moment: Moment, view: View, floor: Floor, palette: Palette, rows: Ints) -> None:
        """All that is before the scenery."""
        props, pen = props_in_view(moment, view), Pen.of(palette)
        outside = outside_doors(moment, rows, props)[0]
        if moment.settings.shadows and palette.theme.shadow != "none":
            _cast_shadows(moment, view, floor, palette, outside, props)
        for its_rows, its_props, over in slabs(moment, view, palette, rows, props):
            draw_by_depth(self._painter, self._sprites, moment, view, palette, its_rows, its_props)
            if len(over):
                self._painter.paint_once(effects.redrawn(over, pen, view.px_per_m) if pen else over)
        draw_pens(self._painter, moment, view, palette)
        self._draw_words(moment, view, palette, outside)

    def _page(self, moment: Moment, palette: Palette) -> Pixels:
        """What fills the picture behind the scenery: the user's own picture, or else the theme's page."""
        name, assets, size = moment.settings.backdrop, moment.props.assets, self._painter.size
        if name is not None and name in assets:
            return backdrops.filling(assets[name], name, size, self._keep_alpha)
        return page(palette, size)

    def _finish_for(self, moment: Moment, palette: Palette) -> Finish:
        behind = self._page(moment, palette)
        if self._finish is None or self._finish.page is not behind or self._finish.theme != palette.theme:
            self._finish = Finish(self._painter, palette.theme, behind)
        return self._finish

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
        is_filled = not is_blank(palette) or floor.recedes or name is not None or palette.pattern == "hills"
        bedrock_px = ground.bedrock_px if ground and is_filled else 0
        if palette.pattern == "hills" and name is None:
            draw_hills(self._painter, back, palette, moment.terrain.lowest, bedrock_px)
        elif name in assets or palette.pattern != "none":
            self._painter.paste(self._page(moment, palette), view.size[1])
        else:
            self._painter.fill_rows(palette.background, bedrock_px, view.size[1])
        if name is not None and name not in assets:
            backdrops.draw_set(self._sprites, name, back, palette, moment.terrain.lowest, bedrock_px)
        if ground and floor.recedes:
            draw_floor(self._painter, moment.terrain, floor, view, palette)
        if ground:
            self._ground.draw(ground, front, palette, filled=is_filled)

    def _draw_words(self, moment: Moment, view: View, palette: Palette, rows: Ints) -> None:
        titles = draw_screen_props(self._sprites, moment, view, palette) if len(moment.props.on_screen) else NO_BOXES
        draw_overlaid_props(self._sprites, moment, view, palette)
        captioned = captions(moment, view.size) if moment.speech or moment.narration else NO_CAPTIONS
        if moment.speech or len(moment.cast.labelled):
            heads = draw_labels(self._panels, moment, view, palette, head_boxes(moment, view), rows)
            if shown := bubbles.bubbles(moment, view.size, np.vstack([heads, titles, captioned.boxes])):
                bubbles.draw_bubbles(self._panels, moment, palette, shown)
        if captioned.blocks:
            draw_captions(self._panels, moment, palette, captioned)


def _cast_shadows(moment: Moment, view: View, floor: Floor, palette: Palette, rows: Ints, props: Ints) -> None:
    if len(rows):
        draw_shadows(Casters.actors(moment, rows), moment.terrain, view, palette.shadow_opacity, floor)
    if len(casters := props[moment.props.casts_shadow[props]]):
        opacity = palette.shadow_opacity * shadow_strengths(moment.prop_poses[casters])
        if opacity.any():
            draw_shadows(Casters.props(moment, casters[opacity > 0]), moment.terrain, view, opacity[opacity > 0], floor)
