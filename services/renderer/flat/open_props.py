"""Draws a prop that is open, a layer at a time, each where its part has swung, turned or slid to."""

from functools import partial

import numpy as np

from stickstage.formats.picture.layers import layers_of
from stickstage.protocol.codec import Floats, Ints
from stickstage.protocol.columns import DEPTH
from stickstage.protocol.scene.moving_parts import MovingPart, on_stage
from stickstage.services.renderer.flat.sprites import PropLook, Sprites
from stickstage.services.renderer.state.moment import Moment
from stickstage.services.renderer.state.view import View

LEAF_THICKNESS_M, LEAF_PLIES = 0.04, 4  # a leaf is drawn several times over, so that it shows when it is edge on


def draw_open_prop(
    sprites: Sprites,
    moment: Moment,
    view: View,
    look: PropLook,
    row: int,
    layers: slice = slice(None),
    swell: float = 1.0,
) -> None:
    """Only those of its `layers` are drawn, at `swell` times its size."""
    prop, poses = look.prop, moment.prop_poses
    amounts = moment.openings.get(row, np.zeros(len(prop.parts))).tolist()
    parts = {part.name: (part, amount) for part, amount in zip(prop.parts, amounts, strict=True)}
    usual_px = np.multiply(prop.size, view.px_per_m_at(poses.depth[row]) * poses.scale[row].max())
    # The texture of one that does not turn is mirrored already.
    canvas = np.multiply(prop.size, (1 if prop.turns else prop.facing, 1)) / 2

    def corners(part: MovingPart | None, amount: float, ply: float, shares: Floats) -> Floats:
        points = part.moved(shares * canvas, amount) if part else np.pad(shares * canvas, ((0, 0), (0, 1)))
        if part and ply:
            points[:, 0] += np.copysign(ply * np.sin(part.angle * amount), part.hinge[0] - part.grip[0])
        points *= swell * poses.scale[row, [0, 1, 0]]
        x, y, depth = on_stage(points, poses.array[row], poses.depth[row]).T
        return np.column_stack([view.to_px(np.column_stack([x, y]), depth), view.perspective.scale(depth)])

    for index, layer in list(enumerate(layers_of(look.picture)))[layers]:
        part, amount = parts.get(layer.name, (None, 0.0))
        is_thick = part is not None and part.motion == "swings" and amount > 0
        for ply in np.linspace(-LEAF_THICKNESS_M, 0, LEAF_PLIES) if is_thick else (0.0,):
            sprites.draw_quad(look._replace(layer=index), usual_px, partial(corners, part, amount, ply))


def first_moving_layer(look: PropLook) -> int:
    """One who is within a door is drawn before this one. It is past the last for a doorway that has no leaf."""
    layers, moving = layers_of(look.picture), {part.name for part in look.prop.parts}
    return next((index for index, layer in enumerate(layers) if layer.name in moving), len(layers))


def window_on(moment: Moment, view: View, row: int) -> Ints:
    """The top left and bottom right corners, in pixels, of the part of the picture in which an actor may be seen."""
    door = moment.within.get(row)
    if door is None or moment[DEPTH][row] <= moment.prop_poses.depth[door]:
        return np.array([(0, 0), view.size])
    left, bottom, right, top = moment.props.records[door].doorway or (0, 0, 0, 0)
    depth = moment.prop_poses.depth[door]
    gap = np.array([(left, top, 0), (right, bottom, 0)]) * moment.prop_poses.scale[door, [0, 1, 0]]
    corners = on_stage(gap, moment.prop_poses.array[door], depth)
    pixels = view.to_px(corners[:, :2], depth) * (1, -1) + (0, view.size[1])
    return np.clip(np.sort(pixels, axis=0).round(), 0, view.size).astype(np.intp)
