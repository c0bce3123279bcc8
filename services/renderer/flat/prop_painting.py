"""Draws the props. Each is one quad, with its drawing on it, or on which a shader paints a crate or a ball."""

from itertools import groupby

import numpy as np

from stickstage.kinematics.geometry.plane import vector
from stickstage.protocol.codec import Floats, Ints
from stickstage.services.renderer.flat.open_props import draw_open_prop
from stickstage.services.renderer.flat.sprites import PropLook, Sprites
from stickstage.services.renderer.flat.vehicles import draw_vehicle
from stickstage.services.renderer.gl import device
from stickstage.services.renderer.gl.palette import Palette
from stickstage.services.renderer.state import safe_area
from stickstage.services.renderer.state.moment import Moment
from stickstage.services.renderer.state.view import View

ATTRIBUTES = {"middle": 2, "angle": 1, "half_size": 2, "ball": 1, "unit": 1, "color": 4}

# Lines and planks are sized in units of half the shorter side, up to this. A larger crate has more planks instead.
LARGEST_UNIT_M = 0.3
POP_OVERSHOOT = 1.4
SCREEN_GAP = 0.015  # of the shorter side, between two in one place


def props_in_view(moment: Moment, view: View) -> Ints:
    """Their rows, back to front."""
    rows, poses = moment.props.back_to_front, moment.prop_poses
    if not len(rows):
        return rows
    reach, is_shown = moment.props.half_extent(poses), (poses.presence > 0) & ~np.isin(poses.holder, moment.off_stage)
    for row in {*moment.openings, *moment.vehicles}:  # whose parts or riders stand out
        reach[row] += 2 * moment.props.half_size[row].max()
    return rows[(view.sees(poses.middle - reach, poses.middle + reach, moment.prop_poses.depth) & is_shown)[rows]]


def screen_props_shown(moment: Moment) -> Ints:
    """The rows of those that are fixed to the screen and not hidden."""
    rows = moment.props.on_screen
    return rows[moment.prop_poses.presence[rows] > 0]


def draw_props(sprites: Sprites, moment: Moment, view: View, palette: Palette, rows: Ints) -> None:
    if len(rows):
        depths = moment.prop_poses.depth[rows]
        middles, px_per_m = view.to_px(moment.prop_poses.middle[rows], depths), view.px_per_m_at(depths)
        _draw(sprites, moment, view, palette, rows, middles, moment.props.half_size[rows] * px_per_m[:, None], px_per_m)


def draw_screen_props(sprites: Sprites, moment: Moment, view: View, palette: Palette) -> Floats:
    """Those that share a place are stacked. Returns their boxes in pixels, for bubbles to keep clear of."""
    rows = screen_props_shown(moment)
    (low, high), half = safe_area.of(view.size), moment.props.half_size[rows] * view.short_side_px
    half *= np.minimum(((high - low) / 2 / half).min(axis=1, keepdims=True, initial=1), 1)
    middles, places = vector(view.size[0] / 2, np.zeros(len(rows))), [moment.props.records[row].screen for row in rows]
    for place, edge, share in (("top", high[1], 0), ("center", view.size[1] / 2, 0.5), ("bottom", low[1], 1)):
        own = [index for index, screen in enumerate(places) if screen == place]
        heights = (2 * half[own, 1] + SCREEN_GAP * view.short_side_px) * moment.prop_poses.presence[rows[own]]
        # Each keeps its place as it appears, and only pushes the others aside.
        others = heights.cumsum() - heights - share * (heights.sum() - heights)
        middles[own, 1] = edge - others + (2 * share - 1) * half[own, 1]
    if len(rows):
        _draw(sprites, moment, view, palette, rows, middles, half, view.px_per_m)
    return np.stack([middles - half, middles + half], axis=1)


def _draw(
    sprites: Sprites,
    moment: Moment,
    view: View,
    palette: Palette,
    rows: Ints,
    middles: Floats,
    half: Floats,
    px_per_m: Floats | float,
) -> None:
    props, poses = moment.props, moment.prop_poses[rows]
    angle = poses.angle % (2 * np.pi)  # a ball that has rolled far has too large a one for float32
    pop = 1 + (POP_OVERSHOOT + 1) * (poses.presence - 1) ** 3 + POP_OVERSHOOT * (poses.presence - 1) ** 2
    shown = half * np.maximum(pop, 1e-3)[:, None]
    unit = np.minimum(shown.min(axis=1), LARGEST_UNIT_M * px_per_m)
    instances = np.column_stack([middles, angle, shown, props.ball[rows], unit, props.color[rows]])
    for is_painted, group in groupby(range(len(rows)), props.painted[rows].__getitem__):
        places = list(group)
        if is_painted:
            device.quads("prop", "prop", **ATTRIBUTES).draw(instances[places], view.size)
        for at, row in zip(places, rows[places].tolist(), strict=True):
            if row in moment.vehicles and poses.presence[at] == 1:
                draw_vehicle(sprites, moment, view, look_of(moment, palette, row), row)
            elif row in moment.openings and not props.records[row].screen:
                draw_open_prop(sprites, moment, view, look_of(moment, palette, row), row, swell=float(pop[at]))
            elif not is_painted:
                look = look_of(moment, palette, row)
                squeeze = (poses.side[at] if look.prop.turns else 1.0, 1 - poses.shortening[at])
                sprites.draw(look, 2 * half[at], middles[at], shown[at] * squeeze, float(angle[at]))


def look_of(moment: Moment, palette: Palette, row: int) -> PropLook:
    prop, left = moment.props.records[row], moment.portions.get(moment.props.names[row], 1.0)
    return PropLook(prop, moment.props.assets.get(prop.kind), palette.actor, palette.behind, left=left)
