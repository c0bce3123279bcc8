"""Takes a prop to another size. Its record has that size from the start, and a tween makes up the difference."""

import numpy as np

from stickstage.formats.scene.props.resizing import as_given, resized, scale_for
from stickstage.kinematics.terrain import is_near
from stickstage.protocol import columns as c
from stickstage.protocol.codec import Floats
from stickstage.protocol.easing import Ease
from stickstage.protocol.records.doors import rows_off_stage
from stickstage.protocol.records.platforms import ON_TOP_M
from stickstage.protocol.records.tweens import Channel
from stickstage.protocol.scene.values import Point
from stickstage.protocol.tables import RESIZED
from stickstage.services.action_runner.platforms import gliding, hazards, tuning
from stickstage.services.action_runner.state import prop_orders, tweens
from stickstage.services.action_runner.state.blackboard import Blackboard


def begin_resizing(board: Blackboard, name: str, size: float | Point, seconds: float, ease: Ease) -> None:
    """One number is the longer side, at the proportions that the scene gave it."""
    prop, was = tweens.prop_now(board, name), tweens.own_scale(board, name)
    scale = np.array(scale_for(size, as_given(prop).size))
    if prop.solid:
        gliding.set_off(board, name)
    tweens.begin(board, Channel.SCALE, name, (was, scale / tweens.group_scale(board, name)), seconds, ease)
    _record_size(board, name, scale)


def stop_resizing(board: Blackboard, name: str, since: int) -> None:
    """Leaves it at the size that the tween which began at that tick has got to."""
    if tweens.freeze(board, Channel.SCALE, name, since):
        _record_size(board, name, tweens.own_scale(board, name) * tweens.group_scale(board, name))


def in_the_way(board: Blackboard, name: str) -> str | None:
    """An actor whom a solid prop would bury or crush, if it grew as it is to in this tick."""
    world, platform = board.world, gliding.advanced(board, name)
    (left, bottom, right, top), (was_left, _, was_right, _) = platform.box, gliding.platform_of(board, name).box
    (x, y), height = world[c.ROOT].T, world[c.HEIGHT]
    room = 2 * tuning.FLESH * height
    is_beside = (left - room < x) & (x < right + room) & (y < top - platform.step[1] - ON_TOP_M) & (y + height > bottom)
    is_buried = is_beside & is_near(world[c.DEPTH], platform.block.depth) & (right - left > was_right - was_left)
    is_buried[rows_off_stage(world)] = False
    blocks = is_buried | hazards.encounter(board, platform).blocks
    return world.names[blocks.argmax()] if blocks.any() else None


def _record_size(board: Blackboard, name: str, scale: Floats) -> None:
    """Gives it that scale in RESIZED, and any members theirs in proportion. Their undersides stay where they are."""
    factor = scale / tweens.prop_now(board, name).scale
    family = {own: tweens.prop_now(board, own) for own in tweens.family_of(board, name)}
    for own, prop in family.items():
        if prop.grows_upwards and (rise := float(prop.size[1] * (factor[1] - 1) / 2)):
            prop_orders.raise_order(board, own, rise)
    for own, prop in family.items():
        across, up = (factor * prop.scale).tolist()
        board.put(RESIZED, own, resized(prop, (across, up)))
