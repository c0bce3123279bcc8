"""Moves each platform's block to where its order has it in this tick, and takes along whatever is on it."""

import numpy as np
from msgspec import structs

from stickstage.formats.scene.props.building import block_of
from stickstage.formats.scene.props.resizing import resized
from stickstage.kinematics.terrain import TOUCH_M
from stickstage.protocol.columns import TICK_RATE
from stickstage.protocol.records.platforms import PLATFORMS, Platform
from stickstage.protocol.records.tweens import Channel
from stickstage.protocol.scene.props import Prop
from stickstage.protocol.scene.terrain import Solid
from stickstage.protocol.scene.values import Box, Point
from stickstage.protocol.tables import PROPS, TERRAIN
from stickstage.services.action_runner.platforms import bars, loads, passengers
from stickstage.services.action_runner.state import prop_orders, tweens
from stickstage.services.action_runner.state.blackboard import Blackboard

ROUNDING_M = 1e-9


def platform_of(board: Blackboard, name: str) -> Platform:
    """A solid prop's record, or if it has never moved, one that says so."""
    home = block_of(board.world.records(PROPS)[name])
    return board.get(PLATFORMS, name) or Platform(home=home, block=home)


def set_off(board: Blackboard, name: str) -> None:
    """Has the terrain follow a solid prop that has just been given an order."""
    platform = platform_of(board, name)
    if not platform.serial:
        _unbury(board, platform)
    board.put(PLATFORMS, name, structs.replace(platform, sweep=platform.box))


def move_platforms(board: Blackboard) -> bool:
    """The last thing in a tick, since actions see the terrain as actors last stood on it. Returns whether any moves."""
    world = board.world
    moving = [name for name, platform in board.records(PLATFORMS).items() if platform.is_moving]
    moved, moving = bars.advanced(board), [name for name in moving if bars.KEY_SEPARATOR not in name]
    if not (moving or moved):
        return False
    for name in moving:  # which grows by the solid props that stand on these
        load = loads.take_along(board, name, platform_of(board, name))
        for other in load:
            if world.records(PROPS)[other].solid and other not in moving:
                set_off(board, other)
                moving.append(other)
        moved[name] = structs.replace(advanced(board, name), load=load)
    for name, platform in moved.items():
        board.put(PLATFORMS, name, platform)
    passengers.carry(board, list(moved.values()))
    world.forget([TERRAIN.name])
    return any(platform.is_moving for platform in moved.values())


def advanced(board: Blackboard, name: str) -> Platform:
    """The platform after this tick's step."""
    prop, order, tick = tweens.prop_now(board, name), prop_orders.order_of(board, name), board.world.tick
    platform, (x, y), (across, up) = (
        platform_of(board, name),
        order.middle_at(tick),
        tweens.scale_of(board, name).tolist(),
    )
    middle = x, y + tweens.added_to_order(board, name)[0]
    was, block = platform.block, _block(resized(prop, (across, up)), middle, order.depth_at(tick))
    wider, taller = (now - before for now, before in zip(_size_of(block), _size_of(was), strict=True))
    has_grown = max(abs(wider), abs(taller)) > ROUNDING_M
    step = (
        block.top[0][0] - was.top[0][0] + has_grown * wider / 2,
        block.top[0][1] - was.top[0][1],
        was.depth - block.depth,
    )
    if max(map(abs, step)) < TOUCH_M and not has_grown:  # only the rounding of an order's ends
        block, step = was, (0.0, 0.0, 0.0)
    has_arrived = tick - order.tick >= order.seconds * TICK_RATE and not tweens.ticks_left(board, Channel.SCALE, name)
    sweep = None if has_arrived else _around(block, _block(prop, order.at[:2], order.depth))
    return structs.replace(platform, block=block, step=step, sweep=sweep, serial=order.serial, has_grown=has_grown)


def _size_of(block: Solid) -> Point:
    (left, top), (right, _) = block.top
    return right - left, top - block.bottom


def _block(prop: Prop, middle: Point, depth: float) -> Solid:
    return block_of(structs.replace(prop, at=middle, depth=depth))


def _around(*blocks: Solid) -> Box:
    corners = np.array([corner for block in blocks for corner in block.polygon()])
    (left, bottom), (right, top) = corners.min(axis=0).tolist(), corners.max(axis=0).tolist()
    return left, bottom, right, top


def _unbury(board: Blackboard, platform: Platform) -> None:
    """A solid prop that others cover is left out of a scene's terrain, and this one may be about to uncover some."""
    left, bottom, right, top = platform.box
    for name, prop in board.world.records(PROPS).items():
        (x, y), (width, height) = prop.at, prop.size
        overlaps = left - width / 2 < x < right + width / 2 and bottom - height / 2 < y < top + height / 2
        if prop.solid and overlaps:
            board.put(PLATFORMS, name, platform_of(board, name))
