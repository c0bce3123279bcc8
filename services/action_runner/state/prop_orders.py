"""Who holds which prop, and the orders that move, show and hide one."""

import math
from typing import Any

import numpy as np
from msgspec import structs

from stickstage.formats.scene.props.placing import top_of
from stickstage.kinematics.geometry.shelving import nearest_room
from stickstage.kinematics.skeleton import Joint
from stickstage.kinematics.terrain import is_near
from stickstage.protocol import columns as c
from stickstage.protocol.easing import Ease
from stickstage.protocol.records.acting import FOR_EVER, PROP_ORDERS, ClipSource, Layer, PropOrder
from stickstage.protocol.records.holds import PORTIONS, TOWS
from stickstage.protocol.records.styles import Load
from stickstage.protocol.records.tweens import Channel
from stickstage.protocol.records.vehicles import VEHICLES
from stickstage.protocol.scene.props import Prop
from stickstage.protocol.scene.values import Box, Point
from stickstage.protocol.tables import CAST, PROPS
from stickstage.services.action_runner import tuning
from stickstage.services.action_runner.state import styles, tweens
from stickstage.services.action_runner.state.blackboard import Blackboard
from stickstage.services.action_runner.state.creatures import creature_of
from stickstage.services.action_runner.state.layers import Layers, source_for
from stickstage.services.action_runner.state.locations import depth_of, pose_of

CARRIES = {carry: f"carry_{carry}" for carry in ("upright", "raised", "wielded", "hugged")}  # what hangs needs none


def order_of(board: Blackboard, name: str) -> PropOrder:
    """The prop's latest order, or if no action has touched it, one that says how the scene left it."""
    prop, pose = board.world.records(PROPS)[name], pose_of(board.world, name)
    untouched = PropOrder(was=pose, at=pose, free=prop.loose, hidden=prop.hidden, depth=prop.depth)
    return board.get(PROP_ORDERS, name) or untouched


def held_by(board: Blackboard, actor: str) -> list[str]:
    """The props that an actor holds, the latest taken first."""
    orders = board.records(PROP_ORDERS)
    return sorted((name for name in orders if orders[name].holder == actor), key=lambda name: -orders[name].tick)


def span_of(board: Blackboard, actor: str, prop: Prop) -> float:
    """How far apart an actor's hands are on a prop, in its heights. It is 0 for a prop that takes only one."""
    return (prop.span or prop.size[0]) / board.world.records(CAST)[actor].height if prop.carry == "hugged" else 0.0


def follow_recast(board: Blackboard) -> None:
    """After a change of cast, puts props in the hands of their `held_by`, and drops those whose holder has left."""
    world = board.world
    for name, prop in sorted(world.records(PROPS).items(), key=lambda item: item[1].hand is None):
        order = board.get(PROP_ORDERS, name)
        if order is None and prop.held_by in world.rows:
            right_is_full = any(order_of(board, other).hand for other in held_by(board, prop.held_by))
            hand = prop.hand == "right" if prop.hand else not right_is_full
            hand_over(board, name, prop.held_by, int(hand), seconds=0.0)
        elif order and order.holder in world.arrivals:
            _carry(board, order.holder, 0.0)
        elif order and order.holder and order.holder not in world.rows:
            set_free(board, name)


def hand_over(board: Blackboard, name: str, actor: str, hand: int, seconds: float = tuning.SETTLING_S) -> None:
    _move(board, name, holder=actor, hand=hand, seconds=seconds)


def put_at(
    board: Blackboard,
    name: str,
    middle: Point,
    depth: float,
    seconds: float,
    *,
    free: bool = False,
    angle: float | None = None,
) -> None:
    """By default it ends at the `angle` that the scene gave it."""
    side = -1.0 if pose_of(board.world, name)[3] < 0 else 1.0
    angle = math.radians(board.world.records(PROPS)[name].angle) if angle is None else angle
    _move(board, name, at=(*middle, angle, side), seconds=seconds, depth=depth, drift_s=seconds)
    if free:
        board.put(PROP_ORDERS, name, structs.replace(order := order_of(board, name), was=order.at, free=True))


def follows(board: Blackboard, name: str) -> bool:
    """Whether a prop goes with its group or with what it is attached to, as it does until an order moves it."""
    prop, order = board.world.records(PROPS)[name], board.get(PROP_ORDERS, name)
    return bool(prop.attachment or prop.offset) and not (order and order.serial)


def take_hold(board: Blackboard, name: str) -> PropOrder:
    """Has a prop keep to an order, if a hand, physics or anything else has it. Returns the order, which is exact."""
    order, prop = order_of(board, name), board.world.records(PROPS)[name]
    is_borne = order.holder or board.get(TOWS, name) or board.get(VEHICLES, name) or follows(board, name)
    if order.free or is_borne:
        _move(board, name)
        order = order_of(board, name)
        pose = (*order.was[:2], math.remainder(order.was[2], math.tau), order.at[3])
    elif not order.serial:
        pose = (*prop.at, math.radians(prop.angle), float(prop.facing))
    else:
        return order
    order = structs.replace(order, serial=order.serial + 1, was=pose, at=pose)
    board.put(PROP_ORDERS, name, order)
    return order


def glide(
    board: Blackboard, name: str, middle: Point, depth: float, seconds: float, ease: Ease, bow: Point = (0.0, 0.0)
) -> None:
    """From exactly where it is in this tick, and without turning it."""
    order, tick = take_hold(board, name), board.world.tick
    ends = {"was": (*order.middle_at(tick), *order.at[2:]), "at": (*middle, *order.at[2:])}
    depths = {"was_depth": order.depth_at(tick), "depth": depth, "drift_s": seconds}
    order = structs.replace(order, serial=order.serial + 1, tick=tick, seconds=seconds, ease=ease, bow=bow)
    board.put(PROP_ORDERS, name, structs.replace(order, **ends, **depths))


def halt(board: Blackboard, name: str, since: int) -> None:
    """Stops the glide that began at that tick where it has got to, if it is still under way."""
    order, tick = order_of(board, name), board.world.tick
    if order.tick == since and tick - since < round(order.seconds * c.TICK_RATE) and not (order.holder or order.free):
        glide(board, name, order.middle_at(tick), order.depth_at(tick), 0.0, "smooth")


def raise_order(board: Blackboard, name: str, metres: float) -> None:
    """For a prop whose record is about to be taller, so that its middle is so much higher."""
    order = order_of(board, name)
    if order.holder or follows(board, name):
        return
    is_free, order = order.free, take_hold(board, name)
    was, at = ((x, y + metres, angle, side) for x, y, angle, side in (order.was, order.at))
    board.put(PROP_ORDERS, name, structs.replace(order, serial=order.serial + 1, was=was, at=at, free=is_free))


def free_where_it_is(board: Blackboard, name: str) -> None:
    """Leaves a prop that keeps to an order to physics, at rest, and at the angle that any tween has given it."""
    order, tick, (_, turn) = order_of(board, name), board.world.tick, tweens.added_to_order(board, name)
    pose = (*order.middle_at(tick), order.at[2] + turn, order.at[3])
    order = structs.replace(order, serial=order.serial + 1, tick=tick, seconds=0.0, was=pose, at=pose, free=True)
    board.put(PROP_ORDERS, name, structs.replace(order, depth=order.depth_at(tick), drift_s=0.0))
    tweens.clear(board, Channel.ANGLE, name)


def own_angle(board: Blackboard, name: str) -> float:
    """In radians, without any tween, and from that of the hand or the leader that it goes with."""
    order = order_of(board, name)
    return order.at[2] if order.serial and not order.holder else math.radians(board.world.records(PROPS)[name].angle)


def room_on(board: Blackboard, under: str, name: str, near: float | None = None) -> Point:
    """Where the middle of a prop goes on top of another: clear of the rest, and near that x or the top's middle."""
    props, (x, y, _, side) = board.world.records(PROPS), pose_of(board.world, under)
    low, high = sorted(x + math.copysign(1, side) * end for end in top_of(props[under]))
    (width, height), middle = props[name].size, (low + high) / 2
    leeway = max((high - low) / 2 - tuning.TOP_EDGE_ROOM * width, 0) if props[under].top else 0
    near = middle if near is None else min(max(near, middle - leeway), middle + leeway)
    others, depth = (other for other in props if other not in (name, under)), depth_of(board.world, under)
    boxes = [box for other in others if (box := _place_taken_by(board, other, depth))]
    level = y + props[under].resting_place()[1]
    x, y = nearest_room((low, high), level, (width, height), near, np.array(boxes).reshape(-1, 4))
    return x, y + height / 2


def standing_on(board: Blackboard, name: str) -> list[str]:
    """The props that stand on top of one, and that physics does not have."""
    props, depth = board.world.records(PROPS), depth_of(board.world, name)
    (x, y, *_), half_width = pose_of(board.world, name), props[name].size[0] / 2
    top = y + props[name].resting_place()[1]
    fixed = (other for other in props if other != name and not (props[other].solid or order_of(board, other).free))
    boxes = {other: box for other in fixed if (box := _place_taken_by(board, other, depth))}
    return [
        other
        for other, (left, bottom, right, _) in boxes.items()
        if abs(bottom - top) < tuning.SAME_SEAT_M and abs((left + right) / 2 - x) < half_width
    ]


def set_free(board: Blackboard, name: str, velocity: Point = (0.0, 0.0), spin: float = 0.0) -> None:
    _move(board, name, free=True, velocity=(*velocity, spin))


def throw(board: Blackboard, name: str, velocity: Point, spin: float, depth: float, flight_s: float) -> None:
    """Frees a prop, which reaches that depth at the end of its flight."""
    _move(board, name, free=True, velocity=(*velocity, spin), depth=depth, drift_s=flight_s)


def let_fall(board: Blackboard, actor: str) -> None:
    """Frees all that an actor holds, at the speed of its body."""
    for name in held_by(board, actor):
        x, y = board[c.JOINT_VELOCITY][board.world.rows[actor], Joint.HIP].tolist()
        set_free(board, name, (x, y), -x)


def use_up(board: Blackboard, name: str) -> None:
    """Takes a prop out of its holder's hand, and hides it."""
    put_at(board, name, pose_of(board.world, name)[:2], depth_of(board.world, name), tuning.SETTLING_S)
    set_hidden(board, name, True)


def set_hidden(board: Blackboard, name: str, hidden: bool) -> None:
    """Food that has been eaten up is whole when it is shown again."""
    if not hidden and board.get(PORTIONS, name) == 0:
        board.put(PORTIONS, name, None)
    if (order := order_of(board, name)).hidden != hidden:
        board.put(PROP_ORDERS, name, structs.replace(order, hidden=hidden, shown_at=board.world.tick))
        tweens.clear(board, Channel.PRESENCE, name)
        _carry(board, order.holder, tuning.BLEND_S)


def hide_from_the_start(board: Blackboard, name: str) -> None:
    """As if the scene had it hidden."""
    board.put(PROP_ORDERS, name, structs.replace(order := order_of(board, name), hidden=True))
    _carry(board, order.holder, 0.0)


def presence_of(board: Blackboard, name: str) -> float:
    """How far a prop has appeared in this tick, from 0 to 1."""
    order = order_of(board, name)
    seconds = math.inf if order.shown_at is None else (board.world.tick - order.shown_at) / c.TICK_RATE
    popped = min(seconds / tuning.APPEAR_S, 1.0)
    return float(tweens.value_of(board, Channel.PRESENCE, name, [1 - popped if order.hidden else popped])[0])


def _place_taken_by(board: Blackboard, name: str, depth: float) -> Box | None:
    """Where a prop at that depth stands, or is on its way to. A hidden one has a place only until it is first shown."""
    order, (width, height) = order_of(board, name), board.world.records(PROPS)[name].size
    if order.holder or (order.hidden and order.shown_at is not None) or not is_near(order.depth, depth):
        return None
    has_moved_since = order.free and order.tick < board.world.tick
    x, y, *_ = pose_of(board.world, name) if has_moved_since else order.at
    return x - width / 2, y - height / 2, x + width / 2, y + height / 2


def _move(board: Blackboard, name: str, **changes: Any) -> None:
    before, (x, y, angle, side) = order_of(board, name), pose_of(board.world, name)
    depth, (lift, turn) = depth_of(board.world, name), tweens.added_to_order(board, name)
    if changes.get("free"):  # physics takes it at the angle that it is seen at
        tweens.clear(board, Channel.ANGLE, name)
    pose = x, y - lift * (not changes.get("holder")), angle - turn * (not changes.get("free")), side
    changes = {"at": (*pose[:3], -1.0 if pose[3] < 0 else 1.0), "was_depth": depth, "depth": depth, **changes}
    order = PropOrder(serial=before.serial + 1, tick=board.world.tick, was=pose, hidden=before.hidden, **changes)
    board.put(PROP_ORDERS, name, structs.replace(order, shown_at=before.shown_at))
    for actor in (before.holder, order.holder):
        _carry(board, actor, tuning.BLEND_S if order.seconds or order.free else 0.0)


def _kilograms_held(board: Blackboard, actor: str) -> dict[Load, float]:
    held = ((board.world.records(PROPS)[name], order_of(board, name)) for name in held_by(board, actor))
    seen = ((prop, order) for prop, order in held if not order.hidden)
    return {Load.BOTH_ARMS if prop.carry == "hugged" else Load(order.hand): prop.mass for prop, order in seen}


def _carry_in_mouth(board: Blackboard, actor: str, blend_s: float) -> None:
    layers = Layers(board, board.world.rows[actor])
    if all(order_of(board, name).hidden for name in held_by(board, actor)):
        layers.stop(Layer.CARRY)
    else:
        source = source_for(board.world, actor, ClipSource(name="hold"))
        layers.play(Layer.CARRY, source, cycles=FOR_EVER, blend_s=blend_s)


def _carry(board: Blackboard, actor: str | None, blend_s: float) -> None:
    """Has an actor's arms and gait suit what it now holds."""
    if actor not in board.world.rows:
        return
    if creature_of(board.world, actor):
        _carry_in_mouth(board, actor, blend_s)
        return
    styles.set_loads(board, board.world.rows[actor], _kilograms_held(board, actor))
    layers, props = Layers(board, board.world.rows[actor]), board.world.records(PROPS)
    held = ((props[name], order_of(board, name)) for name in held_by(board, actor))
    carried = [(prop, order.hand) for prop, order in held if prop.carry in CARRIES and not order.hidden]
    if not carried:
        layers.stop(Layer.CARRY)
        return
    (prop, hand), *others = carried
    off_hand = CARRIES[others[0][0].carry] if others else ""
    source = ClipSource(name=CARRIES[prop.carry], span=span_of(board, actor, prop), off_hand=off_hand)
    layers.play(Layer.CARRY, source, cycles=FOR_EVER, swap=not hand, blend_s=blend_s)
