"""Sends a prop to a place: on the stage by an order, and on the screen or within its group by a tween."""

import math

import numpy as np

from stickstage.formats.document.keys import lookup
from stickstage.formats.scene.props import screen
from stickstage.kinematics.geometry.plane import direction, quarter_turn
from stickstage.kinematics.terrain import terrain_of
from stickstage.protocol.codec import Floats
from stickstage.protocol.easing import Ease
from stickstage.protocol.errors import InputError, unknown
from stickstage.protocol.records.tweens import Channel
from stickstage.protocol.scene.props import Prop, ScreenPlace
from stickstage.protocol.scene.values import Point
from stickstage.protocol.tables import PROPS, SETTINGS
from stickstage.services.action_runner.actions.arguments import Named, Target, name_in
from stickstage.services.action_runner.actions.base import ActionContext
from stickstage.services.action_runner.state import prop_orders, tweens
from stickstage.services.action_runner.state.blackboard import Blackboard
from stickstage.services.action_runner.state.locations import locate, pose_of, size_of

USUAL_ARC = 0.25  # of the distance
FURTHEST_OFF_SCREEN = 2.0  # in pictures


def place_on_stage(ctx: ActionContext, target: Target, depth: float) -> Point:
    """Where the performer's middle goes. A point is for its underside, like `at`; an x keeps its height over the
    ground, or for a solid prop, which may be bridging a gap, its level.
    """
    world, name = ctx.world, ctx.task.actor
    prop, (x, y, *_) = tweens.prop_now(ctx.board, name), pose_of(world, name)
    half, y = prop.size[1] / 2, y + (prop.size[1] - size_of(world, name)[1]) / 2
    if isinstance(target, float) and prop.solid:
        return target, y
    if isinstance(target, float):
        here, there = (
            ctx.terrain.floor(np.array(x), y),
            terrain_of(world).at_depth(depth).floor(np.array(target), np.inf),
        )
        return target, y + float(there - here if np.isfinite([here, there]).all() else 0)
    if not isinstance(target, Named | str):
        return target[0], target[1] + half
    if name_in(target) in world.records(PROPS):
        x, y = prop_orders.room_on(ctx.board, name_in(target), name)
        return x, y + (half - world.records(PROPS)[name].size[1] / 2)
    x, y = locate(world, name_in(target)).base
    return x, y + half


def read_screen_target(target: Target) -> ScreenPlace | Point | float:
    """For a prop that is on the screen. Raises InputError for what is no place there."""
    if isinstance(target, Named | str):
        if (written := lookup(name_in(target), screen.SIDES)) is None:
            raise InputError(unknown("place on the screen", name_in(target), screen.SIDES))
        return next(place for place in screen.SIDES if place == written)
    if np.abs(np.subtract(target, 0.5)).max() > 0.5 + FURTHEST_OFF_SCREEN:
        raise InputError("on the screen a point is in shares of the picture from its lower left, as in [0.5, 0.8]")
    return target


def bow_of(start: Point | Floats, end: Point | Floats, arc: float | bool) -> Point:
    """From the middle of a straight path to that of its arc. A positive one bows up, or if it cannot, to the right."""
    across, up = np.subtract(end, start).tolist()
    distance = math.hypot(across, up)
    height = USUAL_ARC * distance * arc if isinstance(arc, bool) else arc
    if not distance:
        return 0.0, height
    way = height / distance * (np.sign(across) or -np.sign(up))
    return float(-up * way), float(across * way)


def keeps_to_leader(board: Blackboard, name: str) -> bool:
    """Whether it is moved within its group, or about what it is attached to on the screen, and so goes on following."""
    prop = board.world.records(PROPS)[name]
    return prop_orders.follows(board, name) and bool(prop.group or prop.screen)


def move_on_screen(ctx: ActionContext, target: Target, seconds: float, ease: Ease, arc: float | bool) -> Channel:
    """Returns the channel that it has used."""
    board, name, frame = ctx.board, ctx.task.actor, ctx.world.record(SETTINGS).size
    root = name
    while prop_orders.follows(board, root):
        root = tweens.prop_now(board, root).leader or ""
    in_sides, halves = np.divide(frame, min(frame)), np.array([tweens.prop_now(board, root).size]) / 2 * min(frame)
    fit, middle = float(screen.fits(halves, frame)[0]), np.array(pose_of(ctx.world, name)[:2])
    start = _screen_point(board, root) + (middle - pose_of(ctx.world, root)[:2]) * fit / in_sides

    place = read_screen_target(target)
    end = screen.point_of(
        (place, start[1]) if isinstance(place, float) else place, tweens.prop_now(board, name).size, frame
    )
    if root != name:
        x, y = (middle + (end - start) * in_sides / fit).tolist()
        return move_in_group(ctx, (x, y), seconds, ease, arc)
    across, up = (bow_of(start * in_sides, in_sides * end, arc) / in_sides).tolist()
    ends = tweens.value_of(board, Channel.SCREEN, name), (*end, 1.0)
    tweens.begin(board, Channel.SCREEN, name, ends, seconds, ease, bow=(across, up))
    return Channel.SCREEN


def move_in_group(ctx: ActionContext, middle: Point, seconds: float, ease: Ease, arc: float | bool) -> Channel:
    """To the offset that has its middle there, as its leader now is. Returns the channel that it has used."""
    board, name = ctx.board, ctx.task.actor
    prop = tweens.prop_now(board, name)
    assert prop.leader is not None
    origin, angle = _frame_of(board, prop.leader)
    to_leaders = _axes(angle) / tweens.scale_of(board, prop.leader)[:, None]
    offset = to_leaders @ (middle - origin) - _risen(prop, prop.scale / tweens.group_scale(board, name))
    was = tweens.value_of(board, Channel.OFFSET, name, prop.attachment.offset if prop.attachment else prop.offset or ())
    bow_x, bow_y = (to_leaders @ bow_of(pose_of(ctx.world, name)[:2], middle, arc)).tolist()
    tweens.begin(board, Channel.OFFSET, name, (was, offset), seconds, ease, bow=(bow_x, bow_y))
    return Channel.OFFSET


def _frame_of(board: Blackboard, name: str) -> tuple[Floats, float]:
    """A prop's middle and angle in this very tick, if orders and tweens alone decide them, and else in the last."""
    prop, order, (lift, turn) = (
        tweens.prop_now(board, name),
        prop_orders.order_of(board, name),
        tweens.added_to_order(board, name),
    )
    angle = prop_orders.own_angle(board, name) + turn
    if prop.group and prop_orders.follows(board, name):
        origin, tilt = _frame_of(board, prop.group)
        offset = tweens.value_of(board, Channel.OFFSET, name, prop.offset or ())[:2] + _risen(
            prop, tweens.own_scale(board, name)
        )
        return origin + offset * tweens.scale_of(board, prop.group) @ _axes(tilt), tilt + angle
    if order.holder or order.free or prop_orders.follows(board, name):
        x, y, angle, _ = pose_of(board.world, name)
        return np.array([x, y]), angle
    return np.add(order.middle_at(board.world.tick) if order.serial else prop.at, (0.0, lift)), angle


def _axes(angle: float) -> Floats:
    """The ways that are across and up for a prop at that angle, as rows."""
    across = direction(np.array(angle))
    return np.array([across, quarter_turn(across)])


def _risen(prop: Prop, own_scale: Floats) -> Floats:
    """What the rig adds to a member's offset at that scale, so that its underside stays put."""
    return np.array([0.0, (own_scale[1] - 1) * prop.size[1] / prop.scale[1] / 2 * prop.grows_upwards])


def _screen_point(board: Blackboard, name: str) -> Floats:
    """Where one that follows nothing now is, in shares of the picture, but for any others in its stack."""
    prop, (x, y, off_place, *_) = tweens.prop_now(board, name), tweens.value_of(board, Channel.SCREEN, name)
    home = screen.point_of(prop.screen or "center", prop.size, board.world.record(SETTINGS).size)
    point: Floats = np.multiply(home, 1 - off_place) + np.array([x, y])
    return point
