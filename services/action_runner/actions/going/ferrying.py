"""Takes a solid prop to a place, for `move_to`. It holds still while somebody is in its way."""

import math

import numpy as np
from msgspec import Struct, structs

from stickstage.protocol.codec import Mask
from stickstage.protocol.columns import TICK_RATE
from stickstage.protocol.easing import Ease
from stickstage.protocol.records.acting import PROP_ORDERS
from stickstage.protocol.records.platforms import Platform
from stickstage.protocol.scene.values import Point
from stickstage.services.action_runner.actions.base import ActionContext
from stickstage.services.action_runner.actions.outcomes import NEXT_TICK, Failed, Running, in_whole_ticks
from stickstage.services.action_runner.platforms import gliding, hazards, tuning
from stickstage.services.action_runner.state import prop_orders, tweens
from stickstage.services.action_runner.state.locations import pose_of

FEELER_M = 0.005  # the step that it tries, while it is held up
SHARPEST_START = 6.0  # of an eased move: its acceleration, in lengths of the move per square of its time


class Trip(Struct):
    """One move, so far."""

    metres: float | None = None  # its whole length
    arrives: int | None = None  # the tick, while it is under way
    held_since: int | None = None
    ease: Ease = "smooth"
    bow: Point = (0.0, 0.0)  # as in a PropOrder, for its whole length


def drive(ctx: ActionContext, trip: Trip, middle: Point, depth: float, seconds: float) -> Running | Failed | None:
    """Returns None once the prop, which is the performer, is there. If nothing holds it up, that takes `seconds`."""
    board, name, tick = ctx.board, ctx.task.actor, ctx.world.tick
    if trip.arrives is None:
        way = np.array([*np.subtract(middle, pose_of(ctx.world, name)[:2]), ctx.depth - depth])
        if not (metres := float(np.linalg.norm(way))):
            return Running(left) if (left := ctx.time_left(seconds)) else None
        at_rest = gliding.platform_of(board, name)
        feeler = _stepped(at_rest, *(way * FEELER_M / metres).tolist())
        if (in_the_way := _meet(ctx, feeler) | hazards.on_threshold(board, at_rest)).any():
            return _wait(ctx, trip, in_the_way)
        trip.metres = trip.metres or metres
        seconds = max(seconds * metres / trip.metres, math.sqrt(SHARPEST_START * metres / tuning.HARDEST_M_S2))
        seconds = max(in_whole_ticks(seconds), 1 / TICK_RATE)
        trip.arrives, trip.held_since = tick + round(seconds * TICK_RATE), None
        across, up = (part * metres / trip.metres for part in trip.bow)
        prop_orders.put_at(board, name, middle, depth, seconds)
        order = structs.replace(prop_orders.order_of(board, name), ease=trip.ease, bow=(across, up))
        board.put(PROP_ORDERS, name, order)
        gliding.set_off(board, name)
    if (in_the_way := _meet(ctx, gliding.advanced(board, name))).any():
        x, y, *_ = pose_of(ctx.world, name)
        prop_orders.put_at(board, name, (x, y - tweens.added_to_order(board, name)[0]), ctx.depth, 0.0)
        trip.arrives = None
        return _wait(ctx, trip, in_the_way)
    return NEXT_TICK if tick < trip.arrives else None


def _meet(ctx: ActionContext, platform: Platform) -> Mask:
    """Shoves those whom that step meets. Returns those who keep it from being taken."""
    met = hazards.encounter(ctx.board, platform)
    hazards.shove(ctx.board, ctx.task.actor, ctx.task.action, platform, met)
    return met.blocks


def _wait(ctx: ActionContext, trip: Trip, in_the_way: Mask) -> Running | Failed:
    if trip.held_since is None:
        trip.held_since = ctx.world.tick
    if ctx.world.tick - trip.held_since < tuning.PATIENCE_S * TICK_RATE:
        return Running(tuning.WATCH_S)
    return Failed("blocked", f"{ctx.task.actor} is held up by {ctx.world.names[in_the_way.argmax()]}")


def _stepped(platform: Platform, across: float, up: float, nearer: float) -> Platform:
    block = platform.block
    top = [(x + across, y + up) for x, y in block.top]
    block = structs.replace(block, top=top, bottom=block.bottom + up, depth=block.depth - nearer)
    return structs.replace(platform, block=block, step=(across, up, nearer))
