"""Draws the props. Each is one quad, with its drawing on it, or on which a shader paints a crate or a ball."""

from dataclasses import replace
from itertools import groupby

import numpy as np
from msgspec import structs

from stickstage.formats.graphics.props.contents import text_of
from stickstage.protocol.codec import Floats, Ints, Mask
from stickstage.protocol.limits import COORDINATE_M
from stickstage.protocol.records.tweens import Entrance
from stickstage.services.renderer.flat.open_props import draw_open_prop
from stickstage.services.renderer.flat.props import highlights, recoloring, reveals
from stickstage.services.renderer.flat.props.placements import Placements, opacities, placements, screen_boxes
from stickstage.services.renderer.flat.sprites import PropLook, Quad, Sprites
from stickstage.services.renderer.flat.vehicles import draw_vehicle
from stickstage.services.renderer.gl import device
from stickstage.services.renderer.gl.palette import Palette
from stickstage.services.renderer.gl.pen import Pen
from stickstage.services.renderer.state.moment import Moment
from stickstage.services.renderer.state.view import View
from stickstage.services.renderer.text.fonts import face_of

ATTRIBUTES = {"middle": 2, "angle": 1, "half_size": 2, "ball": 1, "unit": 1, "color": 4}

# Lines and planks are sized in units of half the shorter side, up to this. A larger crate has more planks instead.
LARGEST_UNIT_M = 0.3
LARGEST_TEXT_PX = 4096  # a plain text that is seen larger is drawn from its outlines
GRAPHIC_OVERHANG_M = 5.0  # by which a label or a longer text may reach beyond its prop


def props_in_view(moment: Moment, view: View) -> Ints:
    """Their rows, back to front."""
    rows, poses = moment.props.back_to_front, moment.prop_poses
    if not len(rows):
        return rows
    reach, is_shown = moment.props.half_extent(poses), poses.presence > 0
    if moment.off_stage:
        is_shown &= ~np.isin(np.maximum(poses.holder, poses.host), moment.off_stage)
    for row in {*moment.openings, *moment.vehicles}:  # whose parts or riders stand out
        reach[row] += 2 * (moment.props.half_size[row] * poses.scale[row]).max()
    if moment.props.is_graphic.any():
        reach[moment.props.is_graphic] += GRAPHIC_OVERHANG_M
        reach[moment.props.follows] = 2 * COORDINATE_M
    return rows[(view.sees(poses.middle - reach, poses.middle + reach, moment.prop_poses.depth) & is_shown)[rows]]


def screen_props_shown(moment: Moment) -> Ints:
    """The rows of those that are fixed to the screen and not hidden."""
    rows = moment.props.on_screen
    return rows[moment.prop_poses.presence[rows] > 0]


def draw_screen_props(sprites: Sprites, moment: Moment, view: View, palette: Palette) -> Floats:
    """Those that share a place are stacked. Returns their boxes in pixels, for bubbles to keep clear of."""
    rows = screen_props_shown(moment)
    draw_props(sprites, moment, view, palette, rows)
    return screen_boxes(moment, view, rows[~moment.props.is_group[rows]])


def draw_overlaid_props(sprites: Sprites, moment: Moment, view: View, palette: Palette) -> None:
    """The connectors and angles that follow an actor, or something on the screen."""
    if len(rows := moment.props.overlaid):
        draw_props(sprites, moment, view, palette, rows[moment.prop_poses.presence[rows] > 0])


def draw_props(sprites: Sprites, moment: Moment, view: View, palette: Palette, rows: Ints) -> None:
    """The `rows` are all on the stage, or all on the screen."""
    if not len(rows):
        return
    props, poses, placed = moment.props, moment.prop_poses[rows], placements(moment, view, rows)
    angle = poses.angle % (2 * np.pi)  # a ball that has rolled far has too large a one for float32
    given = props.half_size[rows] * placed.px_per_unit[:, None]
    half, opacity = given * poses.scale * placed.swell[:, None], opacities(poses)
    boxes = np.column_stack([placed.middle, angle, half])
    if len(lit := highlights.highlighted(moment, rows)):
        highlights.draw_highlights(moment, view, palette, rows[lit], boxes[lit], opacity[lit])

    is_revealed = (poses.effect >= Entrance.DRAW) & (poses.presence < 1)
    is_drawing, filled = _are_drawings(moment, rows, is_revealed, half), np.ones(len(rows))
    for at in np.flatnonzero(is_revealed & ~props.is_group[rows] & ~is_drawing).tolist():
        filled[at] = reveals.filled_share(
            look_of(moment, palette, rows[at]), Entrance(poses.effect[at]), poses.presence[at]
        )
    color = props.color[rows] * (1 - poses.repainted[:, None]) + poses.paint
    color[:, 3] *= opacity * filled
    px_per_m = view.px_per_m if props.records[rows[0]].screen else placed.px_per_unit
    unit = np.minimum(half.min(axis=1), LARGEST_UNIT_M * px_per_m)
    instances = np.column_stack([boxes, props.ball[rows], unit, color])

    usual_px = 2 * given * poses.scale.max(axis=1, keepdims=True)
    squeezed = half * np.column_stack([np.where(props.turns[rows], poses.side, 1), 1 - poses.shortening])
    seen = np.flatnonzero(~props.is_group[rows] & (opacity > 0)).tolist()
    for is_painted, group in groupby(seen, (props.painted[rows] & (not palette.is_outlined)).__getitem__):
        places = list(group)
        if is_painted:
            device.quads("prop", "prop", **ATTRIBUTES).draw(instances[places], view.size)
        for at, row in zip(places, rows[places].tolist(), strict=True):
            if is_painted and not (is_revealed[at] or row in moment.openings):
                continue
            quad = Quad(usual_px[at], placed.middle[at], squeezed[at], float(angle[at]))
            if is_drawing[at]:
                _draw_graphic(sprites, moment, view, palette, row, quad, float(opacity[at]))
                continue
            with sprites.faded(opacity[at] * filled[at]):
                _draw_whole(sprites, moment, _slid(view, placed, at), palette, row, quad, float(placed.swell[at]))
            if is_revealed[at]:
                with sprites.faded(opacity[at]):
                    look = look_of(moment, palette, row)
                    reveals.draw_reveal(sprites, look, Entrance(poses.effect[at]), poses.presence[at], quad)


def _are_drawings(moment: Moment, rows: Ints, is_revealed: Mask, halves_px: Floats) -> Mask:
    """Whether each is painted as a vector drawing. A plain text is a sprite, until something needs its letters."""
    props = moment.props
    if not (is_text := props.is_text[rows]).any():
        return props.is_graphic[rows]
    needs_letters = is_revealed | (2 * halves_px.max(axis=1) > LARGEST_TEXT_PX)
    if moment.changes:
        needs_letters |= [props.names[row] in moment.changes for row in rows.tolist()]
    are_drawings: Mask = props.is_graphic[rows] | (is_text & needs_letters)
    return are_drawings


def _draw_graphic(
    sprites: Sprites, moment: Moment, view: View, palette: Palette, row: int, quad: Quad, opacity: float
) -> None:
    from stickstage.services.renderer.flat.props import followers, graphics  # most scenes have none

    if not moment.props.follows[row]:
        placed = graphics.placed_graphic(moment, row, quad.middle, quad.half, quad.angle, opacity)
        graphics.paint_graphic(sprites.canvas, moment, palette, row, placed)
    elif following := followers.placed_follower(moment, view, row):
        graphics.paint_graphic(sprites.canvas, moment, palette, row, following)


def _draw_whole(
    sprites: Sprites, moment: Moment, view: View, palette: Palette, row: int, quad: Quad, swell: float
) -> None:
    """A prop's ordinary picture, but for what a shader has painted of it."""
    if row in moment.vehicles and moment.prop_poses.presence[row] == 1:
        draw_vehicle(sprites, moment, view, look_of(moment, palette, row), row)
    elif row in moment.openings and not moment.props.records[row].screen:
        if moment.props.painted[row] and palette.is_outlined:
            sprites.draw(look_of(moment, palette, row), *quad)
        draw_open_prop(sprites, moment, view, look_of(moment, palette, row), row, swell=swell)
    elif palette.is_outlined or not moment.props.painted[row]:
        changing = recoloring.changing_look(moment, row, _own_look(moment, palette, row)) if moment.tweens else None
        sprites.draw(changing or look_of(moment, palette, row), *quad)


def _slid(view: View, placed: Placements, index: int) -> View:
    """The view in which the stage is seen as far aside as one of those props has slid."""
    slid = placed.slid[index]
    return replace(view, centre=view.centre - slid / view.px_per_m) if slid.any() else view


def look_of(moment: Moment, palette: Palette, row: int) -> PropLook:
    """In the colour that it has now."""
    poses = moment.prop_poses
    return recoloring.repainted(_own_look(moment, palette, row), poses.paint[row], poses.repainted[row])


def _own_look(moment: Moment, palette: Palette, row: int) -> PropLook:
    prop, left = moment.props.records[row], moment.portions.get(moment.props.names[row], 1.0)
    data = moment.props.assets.get(prop.kind)
    if change := moment.changes.get(moment.props.names[row]):
        prop = structs.replace(prop, text=text_of(prop.text, change))
    return PropLook(prop, data, palette.ink, palette.paper, left=left, pen=Pen.of(palette), face=face_of(moment))
