"""Draws the actors and the props among them, from the deepest to the nearest."""

from functools import partial
from itertools import pairwise

import numpy as np

from stickstage.protocol.codec import Ints, Mask
from stickstage.protocol.columns import DEPTH, HEIGHT, YAW
from stickstage.protocol.records.solids import Thing
from stickstage.services.renderer.flat.figures import Held, draw_figures
from stickstage.services.renderer.flat.open_props import draw_open_prop, first_moving_layer, window_on
from stickstage.services.renderer.flat.prop_painting import draw_props, look_of
from stickstage.services.renderer.flat.sprites import Sprites
from stickstage.services.renderer.flat.vehicles import draw_vehicle, riders_of
from stickstage.services.renderer.gl.painter import Painter
from stickstage.services.renderer.gl.palette import Palette
from stickstage.services.renderer.gl.pen import Pen
from stickstage.services.renderer.solid.actors import draw_body
from stickstage.services.renderer.state.moment import Moment
from stickstage.services.renderer.state.view import View

LEVEL_M = 0.02  # depths are rounded to this, so that things which are level do not change places
TURNED_AWAY = -0.4  # the cosine of the yaw beyond which what an actor holds is behind it
FAR_SIDE = 0.8  # and its sine, beyond which the far hand is

# The order of things that are level.
_LOOSE, _HELD_BEHIND, _ACTOR, _HELD, _WORN = range(5)


def draw_by_depth(
    painter: Painter, sprites: Sprites, moment: Moment, view: View, palette: Palette, rows: Ints, props: Ints
) -> None:
    """Those who are within a door or on a vehicle are drawn with it, so their `rows` need not be given."""
    rows, props = outside_doors(moment, rows, props)
    if riders := list(riders_of(moment).values()):
        rows, props = rows[~np.isin(rows, riders)], props[~np.isin(moment.prop_poses.holder[props], riders)]
    _draw_in_order(painter, sprites, moment, view, palette, rows, props)


def outside_doors(moment: Moment, rows: Ints, props: Ints) -> tuple[Ints, Ints]:
    """Those of the actors and the props that are not within a door, or held or worn by one who is."""
    if not (within := list(moment.within)):
        return rows, props
    bearers = np.maximum(moment.prop_poses.holder[props], moment.prop_poses.host[props])
    return rows[~np.isin(rows, within)], props[~np.isin(bearers, within)]


def within_door(moment: Moment, door: int) -> list[int]:
    """The rows of the actors who are, from the deepest."""
    return sorted((row for row, own in moment.within.items() if own == door), key=lambda row: -moment[DEPTH][row])


def _draw_in_order(
    painter: Painter, sprites: Sprites, moment: Moment, view: View, palette: Palette, rows: Ints, props: Ints
) -> None:
    gripped = _is_among_parts(moment, rows, props)
    held = Held(props[gripped], partial(draw_props, sprites, moment, view, palette))
    for is_actor, run in back_to_front(moment, rows, props[~gripped]):
        if is_actor:
            draw_actors(painter, moment, view, palette, run, held)
            continue
        drawn, occupied = (
            0,
            dict.fromkeys(moment.within.values(), _draw_door) | dict.fromkeys(riders_of(moment), _draw_ridden),
        )
        for place in np.flatnonzero(np.isin(run, list(occupied))).tolist() if occupied else ():
            held.draw(run[drawn:place])
            occupied[run[place]](painter, sprites, moment, view, palette, int(run[place]))
            drawn = place + 1
        held.draw(run[drawn:])


def _draw_door(painter: Painter, sprites: Sprites, moment: Moment, view: View, palette: Palette, door: int) -> None:
    """Its frame, then whoever is within it, and then its leaf."""
    look, poses = look_of(moment, palette, door), moment.prop_poses
    leaf = first_moving_layer(look)
    draw_open_prop(sprites, moment, view, look, door, slice(leaf))
    for row in within_door(moment, door):
        borne = np.flatnonzero((np.maximum(poses.holder, poses.host) == row) & (poses.presence > 0))
        with painter.clipped(window_on(moment, view, row)):
            _draw_in_order(painter, sprites, moment, view, palette, np.array([row]), borne)
    draw_open_prop(sprites, moment, view, look, door, slice(leaf, None))


def _draw_ridden(painter: Painter, sprites: Sprites, moment: Moment, view: View, palette: Palette, prop: int) -> None:
    """What is behind the rider, the rider, and what is in front. What is ridden astride is between a figure's legs."""
    look, poses, rider = look_of(moment, palette, prop), moment.prop_poses, riders_of(moment)[prop]
    behind = partial(draw_vehicle, sprites, moment, view, look, prop, in_front=False)
    is_astride = (
        bool(look.prop.rideable and look.prop.rideable.straddle == "astride") and rider not in moment.skin_poses
    )
    in_hand = np.flatnonzero((poses.holder == rider) & (poses.presence > 0))
    draw = partial(draw_props, sprites, moment, view, palette)
    if not is_astride:
        behind()
    gripped = _is_among_parts(moment, np.array([rider]), in_hand)
    held = Held(in_hand[gripped], draw, between_legs=behind if is_astride else None)
    draw_actors(painter, moment, view, palette, np.array([rider]), held)
    draw(in_hand[~gripped])
    draw_vehicle(sprites, moment, view, look, prop, in_front=True)


def _is_among_parts(moment: Moment, rows: Ints, props: Ints) -> Mask:
    """Whether each prop is in the hand of a flat figure that is drawn, and does not have its back to the viewer."""
    holder = moment.prop_poses.holder[props].astype(np.intp)
    among = np.isin(holder, rows) & ~np.isin(holder, list(moment.skin_poses))
    among[among] = np.cos(moment[YAW][holder[among]]) >= TURNED_AWAY
    return among


def back_to_front(moment: Moment, rows: Ints, props: Ints) -> list[tuple[bool, Ints]]:
    """Runs of actors (True) and of props. Those that are level keep the order of the cast, or of `props`."""
    holder, kinds = moment.prop_poses.holder[props].astype(np.intp), np.full(len(props), _LOOSE)
    held, yaw = props[holder >= 0], moment[YAW][holder[holder >= 0]]
    in_far_hand = (np.sin(yaw) * (1 - 2 * moment.prop_poses.hand[held]) > FAR_SIDE) & ~moment.props.hugged[held]
    kinds[moment.prop_poses.host[props] >= 0] = _WORN
    kinds[holder >= 0] = np.where((np.cos(yaw) < TURNED_AWAY) | in_far_hand, _HELD_BEHIND, _HELD)
    kinds, things = np.concatenate([kinds, np.full(len(rows), _ACTOR)]), np.concatenate([props, rows])
    depths = np.concatenate([moment.prop_poses.depth[props], moment[DEPTH][rows]])
    levels = np.where(
        depths < 0, np.minimum(np.round(depths / LEVEL_M), -1.0 * (kinds == _LOOSE)), np.round(depths / LEVEL_M)
    )
    order = np.lexsort((kinds, -levels))
    things, is_actor = things[order], kinds[order] == _ACTOR
    changes = np.flatnonzero(is_actor[1:] != is_actor[:-1]) + 1
    runs = pairwise([0, *changes.tolist(), len(things)] if len(things) else [])
    return [(bool(is_actor[start]), things[start:end]) for start, end in runs]


def draw_actors(
    painter: Painter, moment: Moment, view: View, palette: Palette, rows: Ints, held: Held | None = None
) -> None:
    """The flat figures between one body and the next are still drawn in one call."""
    drawn = 0
    for place in np.flatnonzero(np.isin(rows, list(moment.skin_poses))).tolist() if moment.skin_poses else ():
        if place > drawn:
            draw_figures(painter, moment, view, palette, rows[drawn:place], held)
        _draw_body(moment, view.at_depth(moment[DEPTH][rows[place]]), palette, int(rows[place]))
        drawn = place + 1
    if drawn < len(rows):
        draw_figures(painter, moment, view, palette, rows[drawn:], held)


def _draw_body(moment: Moment, view: View, palette: Palette, row: int) -> None:
    skin = moment.cast.skins[row]
    red, green, blue, alpha = moment.cast.color[row].tolist()
    paint, opacity = (skin.paint, 1.0) if np.isnan(alpha) or not skin.paint else ((red, green, blue, 1.0), alpha)
    thing = Thing(model=0, bones=moment.skin_poses[row], paint=paint, opacity=opacity, outline=True)
    draw_body(view, skin.model, thing, moment[HEIGHT][row], sketched=skin.sketched, pen=Pen.of(palette))
