"""Foresees the flight of a prop, and where and when an actor can best meet it."""

import math
from typing import NamedTuple

import numpy as np

from stickstage.kinematics.clips import BodyClip, Clip
from stickstage.kinematics.geometry.arcs import GRAVITY_M_S2
from stickstage.kinematics.skeleton import Bone, Joint, Limb, limb_lengths
from stickstage.protocol import columns as c
from stickstage.protocol.codec import Floats, Ints
from stickstage.protocol.records.acting import Layer
from stickstage.protocol.scene.actors import DEFAULT_HEIGHT_M
from stickstage.protocol.scene.values import Point
from stickstage.protocol.tables import PROP_STATES
from stickstage.services.action_runner.actions.base import ActionContext
from stickstage.services.action_runner.actions.going.turning import way_to
from stickstage.services.action_runner.actions.handling import loads, tuning
from stickstage.services.action_runner.state import prop_orders
from stickstage.services.action_runner.state.locations import prop_rows

DIPS = 11  # the strengths that are tried


class Flight(NamedTuple):
    """Where a prop's middle will be at each tick from this one, until it meets the terrain."""

    ticks: Ints  # from now
    x: Floats
    y: Floats
    depth: Floats
    way: float  # that one must face to see it come


def flight_of(ctx: ActionContext, name: str) -> Flight | None:
    """None for a prop that is not in the air."""
    world, order = ctx.world, prop_orders.order_of(ctx.board, name)
    x, y, _, across, up, _ = world.record(PROP_STATES)[prop_rows(world)[name]].tolist()
    is_stale = order.serial > 0 and order.tick == world.tick  # physics has yet to hear of it
    if not order.free or order.hidden or is_stale or math.hypot(across, up) < tuning.LEAST_FLYING_M_S:
        return None
    ticks = np.arange(round(tuning.LONGEST_FLIGHT_S * c.TICK_RATE))
    seconds = (ticks + 1) / c.TICK_RATE
    path = np.column_stack([x + across * seconds, y + up * seconds - GRAVITY_M_S2 * seconds**2 / 2])
    is_down = ctx.terrain.contains(path - (0.0, min(loads.prop_named(ctx, name).size) / 2))
    count = int(is_down.argmax()) if is_down.any() else len(ticks)
    depth = np.array([order.depth_at(world.tick + tick) for tick in range(count)])
    way = -math.copysign(1.0, across) if abs(across) > tuning.LEAST_FLYING_M_S else way_to(ctx, x)
    return Flight(ticks[:count], path[:count, 0], path[:count, 1], depth, way) if count else None


def coming(ctx: ActionContext) -> str:
    """The prop in flight that will pass nearest to the actor, if any passes within a run of it."""
    states, (x, y), passes = ctx.world.record(PROP_STATES), ctx.root, {}
    for name, row in prop_rows(ctx.world).items():
        flight = flight_of(ctx, name) if states[row, 3:5].any() else None
        if flight and len(flight.ticks) > tuning.SHORTEST_FLIGHT_S * c.TICK_RATE:
            gaps = np.hypot(np.hypot(flight.x - x, flight.y - y), flight.depth - ctx.depth)
            passes[name] = float(gaps.min())
    nearest = min(passes, key=passes.__getitem__, default="")
    return nearest if nearest and passes[nearest] < tuning.CATCHING_RANGE * ctx[c.HEIGHT] else ""


def best_stance(ctx: ActionContext, flight: Flight) -> Point | None:
    """The x and the depth of the easiest catch that the actor can get to in time. None if it is there."""
    height, (x, ground) = ctx[c.HEIGHT], ctx.root
    floor = ctx.terrain.floor(flight.x, flight.y)
    above = (flight.y - np.where(np.isfinite(floor), floor, ground)) / height
    stance = flight.x - flight.way * np.interp(above, *tuning.CATCH_AHEAD) * height
    distance = np.hypot(stance - x, (flight.depth - ctx.depth) / 2) / height
    to_go = np.maximum(distance - tuning.CATCH_LEEWAY, 0)

    is_back = flight.way * (x - stance) > 0
    turns = is_back & (distance > tuning.BACKS_UP_TO)
    seconds = np.maximum(flight.ticks / c.TICK_RATE - tuning.SETS_OFF_S - tuning.TURNS_ROUND_S * turns, 0)
    covered = seconds * np.where(is_back & ~turns, tuning.BACKING_M_S, tuning.SURE_DASH_M_S) / DEFAULT_HEIGHT_M
    cost = (
        np.abs(above - tuning.BEST_CATCH) + tuning.STEP_COST * to_go + tuning.LATE_COST * np.maximum(to_go - covered, 0)
    )
    low, high = tuning.CATCH_HEIGHTS
    cost[(above < low) | (above > high) | (flight.ticks < tuning.SHORTEST_FLIGHT_S * c.TICK_RATE)] = np.inf
    best = int(cost.argmin())
    return (float(stance[best]), float(flight.depth[best])) if np.isfinite(cost[best]) and to_go[best] else None


def meeting(ctx: ActionContext, flight: Flight) -> int | None:
    """The ticks until the prop is best taken, if that is soon and within reach as the actor is now going."""
    height, seconds = ctx[c.HEIGHT], (flight.ticks + 1) / c.TICK_RATE
    neck = ctx.board[c.JOINTS][ctx.row, Joint.NECK]
    across = np.hypot(flight.x - neck[0] - travel_in(ctx, seconds), flight.depth - ctx.depth) / height
    up = (flight.y - neck[1]) / height
    may_stoop = (up < 0) & (flight.y > ctx.root[1] + tuning.LOWEST_CATCH * height) & (not ctx.layers.clip(Layer.BODY))
    is_near = (np.hypot(across, up) < tuning.CATCH_REACH) | (may_stoop & (across < tuning.STOOPED_REACH))
    is_near &= flight.ticks >= tuning.QUICKEST_REACH_S * c.TICK_RATE
    if not is_near.any():
        return None
    first = int(is_near.argmax())
    awkwardness = np.abs(np.hypot(across, up) - tuning.EASY_CATCH) + tuning.LATER_COST * (seconds - seconds[first])
    best = int(np.where(is_near, awkwardness, np.inf).argmin())
    return best if best <= tuning.REACHING_S * c.TICK_RATE else None


def dip_for(ctx: ActionContext, clip: Clip, place: Point, seconds: float) -> float:
    """The least strength of a clip that dips and leans, with which a place is in reach after so many seconds."""
    assert isinstance(clip, BodyClip)
    bones, moment = ctx.board[c.BONE_LENGTH][ctx.row], np.array([clip.moment])
    (arm, leg), strengths = limb_lengths(bones)[[Limb.RIGHT_ARM, Limb.RIGHT_LEG]], np.linspace(0, 1, DIPS)
    (_, up, ahead), leans = clip.hip_at(moment)[0], clip.number_at("lean", moment) * strengths
    sinks = (1 - up) * leg * strengths * (not ctx.layers.clip(Layer.BODY))
    shoulder_ahead = ahead * leg * strengths + bones[Bone.TORSO] * np.sin(leans)
    shoulder_y = ctx.board[c.JOINTS][ctx.row, Joint.HIP, 1] - sinks + bones[Bone.TORSO] * np.cos(leans)
    place_ahead = math.sin(ctx[c.YAW]) * (place[0] - ctx.root[0] - travel_in(ctx, np.array(seconds)))
    distances = np.hypot(place_ahead - shoulder_ahead, place[1] - shoulder_y)
    return round(float(strengths[np.maximum(distances, tuning.EASY_REACH * arm).argmin()]), 2)


def travel_in(ctx: ActionContext, seconds: Floats) -> Floats:
    """How far along x the actor will have gone after so long, at its pace and up to its goal."""
    travel: Floats = ctx.board[c.JOINT_VELOCITY][ctx.row, Joint.HIP, 0] * seconds
    to_goal = (ctx.board[c.GOAL][ctx.row, 0] - ctx.root[0]) * (ctx[c.GOAL_SPEED] > 0)
    return travel.clip(min(to_goal, 0), max(to_goal, 0))
