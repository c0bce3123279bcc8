"""Clips that carry an actor along the ground, such as a motion capture of a walk."""

import math

import numpy as np

from stickstage.kinematics.clips import BodyClip, Clip, FlatClip, Front
from stickstage.kinematics.joint_clips import clip_leg
from stickstage.kinematics.skeleton import LEGS, limb_lengths
from stickstage.protocol import columns as c
from stickstage.protocol.codec import Floats
from stickstage.protocol.records.acting import SET_OUT, Layer
from stickstage.protocol.scene.values import Point
from stickstage.services.action_runner import tuning
from stickstage.services.action_runner.actions.base import ActionContext
from stickstage.services.action_runner.actions.outcomes import Failed
from stickstage.services.action_runner.state import headings
from stickstage.services.action_runner.state.creatures import creature_of

CHECKS_PER_S = 30  # of the ground under a clip
EXACT_DECIMALS = 12  # so that a clip which is played side-on keeps its depth


def leg_length(ctx: ActionContext) -> float:
    """In metres. It is the unit of a clip's hip and feet."""
    if creature := creature_of(ctx.world, ctx.task.actor):
        return clip_leg(creature.layout) * creature.height
    return float(limb_lengths(ctx.board[c.BONE_LENGTH][ctx.row])[LEGS].mean())


def check_room(ctx: ActionContext, clip: Clip, start: Point, *, swap: bool) -> Failed | None:
    """Fails if the clip, played from there, would carry the actor off its stretch of ground."""
    if not clip.travels:
        return None
    times = np.linspace(0, clip.duration, math.ceil(clip.duration * CHECKS_PER_S) + 1)
    along, _ = _carried(ctx, clip, times, ctx[c.GOAL_FACING] * headings.QUARTER_TURN, swap)
    for offset in (float(along.min()), float(along.max())):
        place = ctx.nav_graph.beside(start, offset)
        if place is None or abs(place[0] - start[0] - offset) > tuning.CLIP_OVERRUN * ctx[c.HEIGHT]:
            return Failed("unreachable", f"the clip goes on to x = {start[0] + offset:.2f}, and the ground does not")
    return None


def move_root(ctx: ActionContext, clip: Clip) -> Point | None:
    """Leaves the actor at the place, the depth and the yaw to which the clip has carried it.

    Returns that place, or None if it stays.
    """
    playing = ctx.layers[Layer.BODY]
    if not clip.travels or ctx[c.STATE] != c.State.ANIMATED or not playing.clip[0]:
        return None
    (depth, yaw), swap = ctx.board[SET_OUT][ctx.row].tolist(), bool(playing.swap[0])
    now = clip.time_at(np.array([ctx.layers.played(Layer.BODY)]), playing.cycles)
    along, nearer = _carried(ctx, clip, now, yaw, swap)
    place = ctx.nav_graph.beside(ctx.root, float(playing.origin[0, 0] + along[0]) - ctx.root[0])
    if not place:
        return None
    spin = float(clip.number_at("yaw", now)[0]) if isinstance(clip, BodyClip) else 0.0
    facing = headings.tidy(math.remainder(yaw + (-spin if swap else spin), math.tau) / headings.QUARTER_TURN)
    turn = headings.turn_between(ctx.world[c.GOAL_FACING][ctx.row], facing) * headings.QUARTER_TURN
    ctx[c.GOAL_FACING], ctx[c.GOAL_DEPTH] = facing, depth - float(nearer[0])
    ctx.board.input(c.RELOCATE)[ctx.row] = (1, *place)
    ctx.board.input(c.REALIGN)[ctx.row] = (ctx[c.GOAL_DEPTH] - ctx.depth, turn)
    return place


def _carried(ctx: ActionContext, clip: Clip, times: Floats, yaw: float, swap: bool) -> tuple[Floats, Floats]:
    """The metres along x and z that the hip has gone at those times, in a clip that began at that yaw."""
    left, _, ahead = clip.hip_at(times).T * leg_length(ctx)
    if isinstance(clip, FlatClip) and clip.front is Front.SAME and headings.is_frontal(yaw / headings.QUARTER_TURN):
        left, ahead = ahead, left  # from the front, such a clip plays to the actor's left
    left = -left if swap else left
    sine, cosine = round(math.sin(yaw), EXACT_DECIMALS), round(math.cos(yaw), EXACT_DECIMALS)
    return ahead * sine + left * cosine, ahead * cosine - left * sine
