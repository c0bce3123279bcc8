"""A stroke: an actor goes up to a part, takes its handle, and moves it, on the spot or walking along with it."""

import math

import numpy as np
from msgspec import Struct

from stickstage.kinematics.geometry.curves import smoothstep
from stickstage.kinematics.steering.inputs import Aim
from stickstage.protocol import columns as c
from stickstage.protocol.records.perches import FREE_HAND, PERCHES, Grasp, Perch
from stickstage.protocol.scene.actors import DEFAULT_HEIGHT_M
from stickstage.services.action_runner.actions.base import ActionContext
from stickstage.services.action_runner.actions.doors import tuning
from stickstage.services.action_runner.actions.doors.reach import Handle, Stance
from stickstage.services.action_runner.actions.going import travel
from stickstage.services.action_runner.actions.going.travel import Pace, Travel
from stickstage.services.action_runner.actions.outcomes import NEXT_TICK, Failed, Running
from stickstage.services.action_runner.state import hands
from stickstage.services.action_runner.state.locations import depth_of, pose_of
from stickstage.services.action_runner.state.ongoing import doors, perches


class Stroke(Struct, kw_only=True):
    """The part goes from the amount `start` to `end`, while the actor goes from the `first` stance to the `last`."""

    part: int
    start: float
    end: float
    first: Stance
    last: Stance
    hand: int | None = None  # once it has set out for the handle
    holds_at: int = 0  # the tick from which it has a firm hold


def advance(ctx: ActionContext, prop: str, stroke: Stroke, pace: Pace) -> Running | Failed | None:
    """Returns None once the part is at the stroke's end. The hand is then still on it."""
    handle, amount = Handle(ctx, prop, stroke.part), doors.opening_of(ctx.board, prop).amounts[stroke.part]
    if stroke.hand is None and (outcome := _take_hold(handle, stroke, pace)):
        return outcome
    is_over = False
    if ctx.world.tick >= stroke.holds_at:
        if isinstance(progress := _progress(handle, stroke), Failed):
            return progress
        share, is_over = progress
        amount = stroke.start + (stroke.end - stroke.start) * share
        doors.set_amount(ctx.board, prop, stroke.part, amount)
    _hold(handle, stroke, amount)
    return None if is_over else NEXT_TICK


def is_spoilt(ctx: ActionContext, stroke: Stroke) -> bool:
    """Whether the actor has taken hold, and has since been pushed or steered from its way."""
    return stroke.hand is not None and _along(ctx, stroke)[1] > tuning.OFF_ITS_WAY * ctx[c.HEIGHT]


def let_go(ctx: ActionContext) -> Running | None:
    """Returns None once the hand is free and the actor is upright."""
    ctx[c.GOAL_KEEPS_YAW] = False
    if not (perch := ctx.board.get(PERCHES, ctx.task.actor)):
        return None
    seconds = tuning.LET_GO_S + tuning.REACH_LOW_S * perch.stoop / tuning.STOOP_LEAN
    perches.let_go(ctx.board, ctx.task.actor, seconds * _tempo(ctx))
    return NEXT_TICK


def walk_to(ctx: ActionContext, prop: str, stance: Stance, pace: Pace) -> Running | Failed | None:
    """To that place on the ground that the prop is over. Returns None once the actor stands there."""
    ground = float(ctx.terrain.at_depth(stance.depth).floor(np.array(stance.x), pose_of(ctx.world, prop)[1]))
    if not math.isfinite(ground):
        return Failed("unreachable", f"there is nowhere to stand at {prop}")
    return ctx.ensure(Travel(pace, stance.x, ground, stance.yaw, stance.depth, prop, Aim.EXACT))


def wait_for_turn(ctx: ActionContext, prop: str, pace: Pace) -> Running | Failed | None:
    """Returns None once the actor has the use of the prop. While another has, it waits a little way off."""
    if doors.take_turn(ctx.board, prop, ctx.task.actor):
        return None
    x, height = pose_of(ctx.world, prop)[0], ctx[c.HEIGHT]
    if doors.is_off_stage(ctx.board, ctx.task.actor):
        return Running(tuning.WAIT_S)
    side = math.copysign(1, ctx.root[0] - x)
    place = Travel(pace, x + side * tuning.WAITS_AT * height, None, -side, depth_of(ctx.world, prop))
    outcome = ctx.ensure(place)
    return outcome if isinstance(outcome, Failed) else Running(tuning.WAIT_S)


def _take_hold(handle: Handle, stroke: Stroke, pace: Pace) -> Running | Failed | None:
    """Returns None as the hand sets out, from the first stance. It is the upstage one, if that is free."""
    ctx = handle.ctx
    full, upstage = hands.contents(ctx.board, ctx.task.actor), int(handle.side > 0)
    if (hand := next((own for own in (upstage, 1 - upstage) if own not in full), None)) is None:
        return Failed("hands_full", f"{ctx.task.actor} has no hand free for {handle.name}")
    if outcome := let_go(ctx) or walk_to(ctx, handle.name, stroke.first, pace):
        return outcome
    if _along(ctx, stroke)[1] > tuning.OFF_ITS_WAY * ctx[c.HEIGHT]:
        return Failed("unreachable", f"there is no room to stand at {handle.name}")
    travel.halt(ctx)
    seconds = _reach_s(handle, stroke) + tuning.GRASP_S
    stroke.hand, stroke.holds_at = hand, ctx.world.tick + math.ceil(seconds * c.TICK_RATE)
    return None


def _progress(handle: Handle, stroke: Stroke) -> tuple[float, bool] | Failed:
    """The share of the stroke that is done, and whether it is over. One who walks moves the part as its hip goes."""
    ctx = handle.ctx
    if stroke.first == stroke.last:
        way = math.dist(handle.at(stroke.start), handle.at(stroke.end)) / ctx[c.HEIGHT]
        seconds = tuning.STROKE_S * _tempo(ctx) * math.sqrt(max(way / tuning.SHORT_STROKE, 1))
        time = (ctx.world.tick - stroke.holds_at) / c.TICK_RATE / seconds
        return float(smoothstep(np.array(time))), time >= 1
    ctx[c.GOAL_KEEPS_YAW] = not _goes_forward(stroke)
    outcome = walk_to(ctx, handle.name, stroke.last, Pace(tuning.STROKE_M_S * _tempo(ctx), run=False))
    if isinstance(outcome, Failed):
        return outcome
    share = (_along(ctx, stroke)[0] - tuning.ENDS_WITHIN) / (1 - 2 * tuning.ENDS_WITHIN)
    return (max(share, 0.0), False) if outcome and share < 1 else (1.0, True)


def _goes_forward(stroke: Stroke) -> bool:
    """Whether it is a plain walk, as when a door is pushed from within. Otherwise the actor keeps facing the part."""
    return stroke.first.yaw != stroke.last.yaw and stroke.last.depth < stroke.first.depth


def _along(ctx: ActionContext, stroke: Stroke) -> tuple[float, float]:
    """The share of the way from the first stance to the last at which the actor is, and its metres from that way."""
    way = np.subtract(stroke.last[:2], stroke.first[:2])
    offset = np.subtract((ctx.root[0], ctx[c.DEPTH]), stroke.first[:2])
    share = min(max(float(offset @ way / (way @ way)), 0.0), 1.0) if way.any() else 0.0
    return share, math.hypot(*(offset - share * way))


def _hold(handle: Handle, stroke: Stroke, amount: float) -> None:
    ctx, (x, y, depth) = handle.ctx, handle.at(amount).tolist()
    stoop = handle.stoop(amount, stroke.first if stroke.first == stroke.last else None)
    grasp, yaw = Grasp(palm=(x, y, -depth)), ctx[c.YAW]
    perch = Perch(
        trunk=0.0,
        stoop=stoop.lean,
        detour=(-stoop.back * math.sin(yaw), -stoop.down, -stoop.back * math.cos(yaw)),
        hands=(FREE_HAND, grasp) if stroke.hand == hands.RIGHT else (grasp, FREE_HAND),
    )
    perches.take(ctx.board, ctx.task.actor, perch, _reach_s(handle, stroke))


def _reach_s(handle: Handle, stroke: Stroke) -> float:
    return (tuning.REACH_S + tuning.REACH_LOW_S * handle.stoop(stroke.start).share) * _tempo(handle.ctx)


def _tempo(ctx: ActionContext) -> float:
    """How many times as long a move takes, and as fast it goes, as for an actor of the usual height."""
    return math.sqrt(ctx[c.HEIGHT] / DEFAULT_HEIGHT_M)
