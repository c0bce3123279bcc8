"""Going up to an actor or a prop, which may itself be on the move."""

import math
from dataclasses import replace

import numpy as np

from stickstage.kinematics.steering.inputs import Aim
from stickstage.kinematics.terrain import terrain_of
from stickstage.protocol import columns as c
from stickstage.protocol.columns import Motion
from stickstage.protocol.scene.values import Point
from stickstage.services.action_runner import tuning
from stickstage.services.action_runner.actions.base import ActionContext
from stickstage.services.action_runner.actions.going.travel import (
    Pace,
    Travel,
    face,
    halt,
    is_airborne,
    is_displaced,
    is_travelling,
)
from stickstage.services.action_runner.actions.going.turning import bearing_of, way_to
from stickstage.services.action_runner.actions.outcomes import Failed, Running
from stickstage.services.action_runner.routes.crossings import Spot
from stickstage.services.action_runner.routes.nav_graph import NavGraph
from stickstage.services.action_runner.state import headings
from stickstage.services.action_runner.state.creatures import creature_of
from stickstage.services.action_runner.state.footprints import furniture_at
from stickstage.services.action_runner.state.locations import locate
from stickstage.services.action_runner.state.ongoing import stunts


def approach(
    ctx: ActionContext, pace: Pace, name: str, gap: float, *, depth: float | None = None, lead_s: float = 0.0
) -> Running | Failed | None:
    """Travels to `gap` heights from an actor or a prop, and returns None once there and facing it.

    It stands on the near side if there is ground, at the other's depth or at `depth`. It aims ahead of one who is
    moving away, by `lead_s` of their speed.
    """
    other, height = locate(ctx.world, name), ctx[c.HEIGHT]
    way, has_own_depth = way_to(ctx, other.base[0]), depth is not None
    apart = stand_off(ctx, name, way, gap)
    coming = Spot(0.0, 0.0) if lead_s else still_to_come(ctx, name, apart, pace)
    depth = other.depth + coming.depth if depth is None else depth
    lead, in_line = lead_s * max(way * other.speed, 0), abs(depth - ctx.depth) < tuning.SAME_DEPTH * height
    if in_line and not (lead or is_airborne(ctx)) and is_within(ctx, name, gap) and not is_within(ctx, name, gap / 2):
        halt(ctx)
        return Running(tuning.REAIM_S, settled=True) if face(ctx, other.base[0], other.depth) else None
    nav_graph = ctx.board.nav_graph(ctx.row, depth)
    footing = footing_of(ctx, name, (other.base[0], other.base[1] + height / 4), depth)
    if not (lead_s or is_travelling(ctx, name)):
        way = way_with_ground(nav_graph, footing, way, apart)
    place = nav_graph.beside(footing, coming.x + way * (lead - apart))
    if place is None:
        return out_of_reach(ctx, name, name)
    if not lead_s:
        place = _before_furniture(ctx, nav_graph, place, depth, way, name)
    facing = headings.heading(other.base[0] - place[0], other.depth - depth) if has_own_depth else way
    if is_displaced(ctx):
        facing = bearing_of(ctx, other.base[0], other.depth)
    outcome = ctx.ensure(Travel(pace, *place, facing, depth, name, Aim.EXACT if lead_s else Aim.NEAR))
    return replace(outcome, seconds=outcome.seconds or tuning.REAIM_S) if isinstance(outcome, Running) else outcome


def still_to_come(ctx: ActionContext, name: str, apart: float, pace: Pace) -> Spot:
    """How far one who is making for the actor will yet move, before the two stand `apart` metres from each other.

    A step takes time to end, so two who each made for where the other is now would overshoot, and turn back, for ever.
    Instead the first in the cast shares out the way by their speeds, and the second goes where the first does.
    """
    board, row, task = ctx.board, ctx.world.rows.get(name), ctx.queues.running.get(name)
    if row is None or not (task and ctx.task.actor in task.mentions and board[c.GOAL_SPEED][row]):
        return Spot(0.0, 0.0)
    x, depth, speed = float(board[c.ROOT][row, 0]), ctx.depth_of(name), float(board[c.GOAL_SPEED][row])
    here, its_goal = (ctx.root[0], ctx.depth), Spot(float(board[c.GOAL][row, 0]), float(board[c.GOAL_DEPTH][row]))
    has_yet_to_share = math.dist(its_goal, here) < 2 * apart < math.dist(its_goal, (x, depth))
    if row < ctx.row and not has_yet_to_share:
        return Spot(its_goal.x - x, its_goal.depth - depth)
    its_share, across = speed / (speed + pace.m_s), ctx.root[0] - x
    return Spot(its_share * (across - math.copysign(apart, across)), its_share * (ctx.depth - depth))


def is_within(ctx: ActionContext, name: str, gap: float) -> bool:
    """Whether the actor is nearer than `gap` heights to an actor or a prop, and on its level."""
    other, (x, y) = locate(ctx.world, name), ctx.root
    reach = stand_off(ctx, name, math.copysign(1, other.base[0] - x), gap)
    is_level = abs(other.base[1] - y) < max(ctx[c.HEIGHT] / 2, ctx.size.step)
    return math.hypot(other.base[0] - x, other.depth - ctx.depth) < reach and is_level


def footing_of(ctx: ActionContext, name: str, point: Point, depth: float) -> Point:
    """The ground to make for, to get at a point of an actor or a prop. Its y is -inf where there is none.

    For one who is leaping, it is where the leap ends. One who stands may have the point over an edge or a crack.
    """
    board, row, (x, y) = ctx.board, ctx.world.rows.get(name), point
    ground = float(terrain_of(ctx.world).at_depth(depth).floor(np.array(x), y))
    if row is None or board[c.STATE][row] != c.State.ANIMATED:
        return x, ground
    root_x, root_y = board[c.ROOT][row].tolist()
    if stunt := stunts.stunt_of(board, name):
        return stunt.end[0] + x - root_x, stunt.end[1]
    landing_x, landing_y, leaps = board[c.LEAPING][row].tolist()
    if leaps:
        return landing_x + x - root_x, landing_y
    is_on_its_feet = board[c.MOTION][row] != Motion.AIRBORNE
    return x, root_y if is_on_its_feet and ground < root_y - tuning.HIGHEST_STEP * ctx[c.HEIGHT] else ground


def out_of_reach(ctx: ActionContext, name: str, where: str) -> Running | Failed:
    """For a target that has no ground near it. One that is flying by is waited for, until it is below all ground."""
    other = locate(ctx.world, name) if name else None
    if other and abs(other.speed) > tuning.FLIES_BY_M_S and other.base[1] > ctx.terrain.lowest - ctx[c.HEIGHT]:
        halt(ctx)
        return Running(tuning.REAIM_S)
    return Failed("unreachable", f"there is nowhere to stand near {where}")


def way_with_ground(nav_graph: NavGraph, footing: Point, way: float, gap: float) -> float:
    """The way to face a target from `gap` metres off: the one given, unless there is ground only on the other side."""

    def has_ground(way: float) -> bool:
        place = nav_graph.beside(footing, -way * gap) if math.isfinite(footing[1]) else None
        return place is not None and way * (footing[0] - place[0]) > tuning.LEAST_GAP * gap

    return -way if not has_ground(way) and has_ground(-way) else way


def stand_off(ctx: ActionContext, name: str, way: float, gap: float) -> float:
    """The metres for the root to be from the base of an actor or a prop that is faced that way.

    Between people that is the gap. From a prop, a creature or one who lies, it is half the gap beyond the near end.
    A creature measures from its nose.
    """
    other = locate(ctx.world, name)
    metres = gap * (ctx[c.HEIGHT] + (other.height or ctx[c.HEIGHT])) / 2
    to_near_end = other.base[0] - other.span[0] if way > 0 else other.span[1] - other.base[0]
    are_people = other.height and not (ctx.creature or creature_of(ctx.world, name))
    return max(metres if are_people else 0, ctx.size.nose + to_near_end + metres / 2)


def _before_furniture(
    ctx: ActionContext, nav_graph: NavGraph, place: Point, depth: float, way: float, name: str
) -> Point:
    """A place from which to talk to somebody. If a desk is there, it is at the desk's near end, unless that is far."""
    height = ctx[c.HEIGHT]
    margin = 2 * tuning.OFF_FURNITURE * height
    if not (piece := furniture_at(ctx.world, place, depth, margin, name)):
        return place
    shift = (piece.left - margin if way > 0 else piece.right + margin) - place[0]
    return (nav_graph.beside(place, shift) or place) if abs(shift) < tuning.ACROSS_FURNITURE * height else place
