"""Has the props that stand on a platform go with it. Each is given the platform's own order, from its own place."""

import numpy as np
from msgspec import structs

from stickstage.kinematics.terrain import is_near
from stickstage.protocol.codec import Floats
from stickstage.protocol.columns import TICK_RATE
from stickstage.protocol.records.acting import PROP_ORDERS, PROP_POSES, PropOrder, PropPoses
from stickstage.protocol.records.platforms import Platform
from stickstage.protocol.scene.props import Prop
from stickstage.protocol.scene.values import Box
from stickstage.protocol.tables import PROPS
from stickstage.protocol.world import World
from stickstage.services.action_runner.platforms import tuning
from stickstage.services.action_runner.state import prop_orders
from stickstage.services.action_runner.state.blackboard import Blackboard
from stickstage.services.action_runner.state.locations import depth_of, pose_of, prop_rows
from stickstage.services.action_runner.tuning import SETTLING_S


def take_along(board: Blackboard, name: str, platform: Platform) -> dict[str, int]:
    """Returns the platform's `load`. It is looked for again only when some prop has been given an order.

    While the platform changes its size, whatever is on it has orders of its own.
    """
    if PROP_ORDERS.name not in board.changes.records or platform.has_grown:
        return platform.load
    leader, load = prop_orders.order_of(board, name), {}
    for other in standing_on(board, name, platform):
        order = prop_orders.order_of(board, other)
        if leader.serial != platform.serial or order.serial != platform.load.get(other):
            order = _following(board, name, other, order)
            board.put(PROP_ORDERS, other, order)
        load[other] = order.serial
    if leader.serial != platform.serial and leader.depth != leader.was_depth:
        _drift_loose(board, leader, platform)
    return load


def standing_on(board: Blackboard, name: str, platform: Platform) -> list[str]:
    """The props that physics does not have, which stand on the platform or on one another there."""
    world, found = board.world, [name]
    props, depth = world.records(PROPS), platform.block.depth
    candidates = [other for other in _above(world, platform, np.inf) if _is_set_down(board, other, platform)]
    candidates += [other for other in board.changes.records.get(PROP_ORDERS.name, {}) if _is_settling(board, other)]
    for under in found:  # which grows meanwhile
        left, _, right, top = platform.box if under == name else _top_of(props[under], _middle(board, under))
        for other in dict.fromkeys(candidates):
            x, y = _middle(board, other)
            is_on_top = left <= x <= right and abs(y - props[other].size[1] / 2 - top) < tuning.RESTING_M
            if is_on_top and other not in found and is_near(depth_of(world, other), depth):
                found.append(other)
    return found[1:]


def _above(world: World, platform: Platform, most_m: float) -> list[str]:
    """The props whose middles are over its top, by up to so much."""
    poses, (left, _, right, top) = PropPoses(world.record(PROP_POSES)), platform.box
    x, y = poses.middle.T
    is_above = (left <= x) & (x <= right) & (top < y) & (y < top + most_m) & is_near(poses.depth, platform.block.depth)
    names = list(prop_rows(world))
    return [names[row] for row in np.flatnonzero(is_above).tolist()]


def _is_set_down(board: Blackboard, name: str, platform: Platform) -> bool:
    """Whether it is neither held nor loose, nor on a way of its own."""
    order = prop_orders.order_of(board, name)
    is_gliding = board.world.tick - order.tick < order.seconds * TICK_RATE and order.serial != platform.load.get(name)
    return not (order.holder or order.free or is_gliding)


def _is_settling(board: Blackboard, name: str) -> bool:
    """Whether a hand has put it down in this tick."""
    order = prop_orders.order_of(board, name)
    return order.tick == board.world.tick and order.seconds == SETTLING_S and not (order.holder or order.free)


def _middle(board: Blackboard, name: str) -> Floats:
    pose = prop_orders.order_of(board, name).at if _is_settling(board, name) else pose_of(board.world, name)
    return np.array(pose[:2])


def _top_of(prop: Prop, middle: Floats) -> Box:
    x, y = middle.tolist()
    return x - prop.size[0] / 2, y, x + prop.size[0] / 2, y + prop.resting_place()[1]


def _following(board: Blackboard, leader: str, name: str, order: PropOrder) -> PropOrder:
    """The prop's next order: the leader's, as far from that as the two now are from each other."""
    world, lead = board.world, prop_orders.order_of(board, leader)
    across, up = (_middle(board, name) - pose_of(world, leader)[:2]).tolist()
    deeper = depth_of(world, name) - depth_of(world, leader)
    angle, side = (order.at if _is_settling(board, name) else pose_of(world, name))[2:]
    return structs.replace(
        lead,
        serial=order.serial + 1,
        was=(lead.was[0] + across, lead.was[1] + up, angle, side),
        at=(lead.at[0] + across, lead.at[1] + up, angle, side),
        was_depth=lead.was_depth + deeper,
        depth=lead.depth + deeper,
        hidden=order.hidden,
        shown_at=order.shown_at,
    )


def _drift_loose(board: Blackboard, leader: PropOrder, platform: Platform) -> None:
    """Physics carries the loose props, but has no depth."""
    for name in _above(board.world, platform, tuning.LOOSE_ABOARD_M):
        if (order := prop_orders.order_of(board, name)).free:
            now = depth_of(board.world, name)
            depth = now + leader.depth - leader.was_depth
            drift = structs.replace(order, tick=leader.tick, was_depth=now, depth=depth, drift_s=leader.drift_s)
            board.put(PROP_ORDERS, name, drift)
