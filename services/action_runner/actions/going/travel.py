"""Taking an actor along a route, which all the actions that go somewhere share."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from stickstage.kinematics.terrain import terrain_of
from stickstage.protocol import columns as c
from stickstage.protocol.columns import Motion
from stickstage.protocol.scene import DEFAULT_HEIGHT_M, Point
from stickstage.protocol.tables import ROUTES, Waypoint
from stickstage.services.action_runner import tuning
from stickstage.services.action_runner.actions.base import Action, ActionContext
from stickstage.services.action_runner.actions.going import crowding
from stickstage.services.action_runner.actions.going.turning import bearing_of, turn_to, untwist, way_to
from stickstage.services.action_runner.actions.outcomes import Done, Failed, Outcome, Running
from stickstage.services.action_runner.routes.crossings import Spot, crossings, is_clear
from stickstage.services.action_runner.routes.leaps import Leap
from stickstage.services.action_runner.routes.nav_graph import NavGraph
from stickstage.services.action_runner.routes.search import Route
from stickstage.services.action_runner.state import headings, styles
from stickstage.services.action_runner.state.locations import Location, locate


class Pace(Struct, frozen=True):
    m_s: float
    run: bool

    @classmethod
    def of(
        cls, ctx: ActionContext, asked: float | None = None, usual: float = tuning.WALK_M_S, run: bool = False
    ) -> "Pace":
        """A usual speed goes with the actor's height, style, mood and loads. One that the user asked for does not."""
        style = styles.style_of(ctx.board, ctx.row)
        if run and (style.only_walks or style.backward):
            usual, run = tuning.HURRY_M_S, False
        return cls(asked or usual * styles.speed_factor(ctx.board, ctx.row) * ctx[c.HEIGHT] / DEFAULT_HEIGHT_M, run)


class _Stage(NamedTuple):
    """The next part of a journey: a route, the graph that it was found on, and the depth at which it ends."""

    route: Route
    nav_graph: NavGraph
    depth: float


class Travel(Action):
    """The goal of standing at a place. Without `y` it is any ground at x, and without `facing`, the way that it went.

    Without `depth` it is the one that the actor set out from. A solid actor goes round others if it `may_pass`. The
    route is found afresh at each step, so it survives any mishap.
    """

    pace: Pace
    x: float
    y: float | None = None
    facing: float | None = None
    depth: float | None = None
    may_pass: bool = True

    class Memory(Struct):
        first_depth: float | None = None
        blocked_since: float | None = None  # in the task's seconds

    def step(self, ctx: ActionContext) -> Outcome:
        run, memory = self.pace.run, ctx.memory(self.Memory)
        if memory.first_depth is None:
            memory.first_depth = ctx.depth
        landing_x, landing_y, leaping = ctx.board[c.LEAPING][ctx.row].tolist()
        # A runner is told the next leg while it is in the air, so that it need not stop.
        until_next_leg = Running(tuning.LEAP_WATCH_S if run else None, settled=True)
        if is_airborne(ctx) and not (run and leaping):
            return until_next_leg
        start = (landing_x, landing_y) if leaping else ctx.root
        stage = self._next_stage(ctx, start, memory.first_depth if self.depth is None else self.depth)
        if stage is None:
            return Failed("unreachable", f"there is no way from x = {start[0]:.2f} to {in_words(self.x, self.y)}")
        route = stage.route
        if run and route.leaps:
            route = stage.nav_graph.at_a_run(start, route, self.pace.m_s)
        ctx.board.put(ROUTES, ctx.task.actor, _waypoints(start, route, ctx.depth, stage.depth))
        if not route.leaps:
            return self._walk(ctx, route.end, stage.depth, self.facing)
        leap = route.leaps[0]  # which goes along x, so the depth changes only after the last
        way = float(np.sign(leap.end[0] - leap.start[0]))
        outcome = self._walk(ctx, leap.start, ctx.depth, way, leap if run else None)
        if isinstance(outcome, Done):
            take_leap(ctx, leap)
            return until_next_leg
        return until_next_leg if run and isinstance(outcome, Running) else outcome

    def stop(self, ctx: ActionContext) -> None:
        halt(ctx)

    def _next_stage(self, ctx: ActionContext, start: Point, depth: float) -> _Stage | None:
        """Straight there if it can be. Otherwise along to a gap between the solid props, through that, and on."""
        height, own, boxes = ctx[c.HEIGHT], ctx.nav_graph, terrain_of(ctx.world).prop_boxes
        here, goal, room = Spot(start[0], ctx.depth), Spot(self.x, depth), tuning.WALL_ROOM * height
        if abs(depth - here.depth) < tuning.ARRIVED_M or not len(boxes):
            return _Stage(route, own, depth) if (route := own.route(start, self.x, self.y)) else None
        if is_clear(boxes, here, goal, room):
            shared = ctx.board.nav_graph(height, here.depth, depth)
            if (route := shared.route(start, self.x, self.y)) and not route.leaps:
                return _Stage(route, shared, depth)
        for leaves, reaches in crossings(boxes, here, goal, room):
            across = own.route(start, reaches, self.y if reaches == self.x else None)
            if across and ctx.board.nav_graph(height, depth).route(across.end, self.x, self.y):
                if abs(leaves - here.x) <= room / 2:
                    return _Stage(across, own, depth)
                if route := own.route(start, leaves, None):
                    return _Stage(route, own, here.depth)
        return None

    def _walk(
        self, ctx: ActionContext, goal: Point, depth: float, facing: float | None, then: Leap | None = None
    ) -> Outcome:
        """Orders one leg, along one stretch of ground. `then` is a leap to take at its end without stopping."""
        to_go = math.hypot(goal[0] - ctx.root[0], depth - ctx.depth)
        if facing is None:
            facing = self._way_it_goes(ctx, goal[0], depth)
        diversion = crowding.diversion(ctx, Spot(goal[0], depth), self.pace.m_s, self.may_pass)
        spot = diversion.spot if diversion else Spot(goal[0], depth)
        if not ctx.world[c.GOAL_SPEED][ctx.row]:
            untwist(ctx.board, ctx.row)
        ctx[c.GOAL], ctx[c.GOAL_DEPTH], ctx[c.GOAL_FACING] = (spot.x, goal[1]), spot.depth, facing
        ctx[c.GOAL_SPEED], ctx[c.GOAL_RUN] = self.pace.m_s, self.pace.run
        ctx.board.edit(c.GOAL_LEAP)[ctx.row] = (*then.end, then.clearance) if then and not diversion else 0
        if diversion:
            return self._mind(ctx, diversion.row)
        if not ctx.is_at_rest():
            return Running(tuning.REAIM_S if ctx[crowding.SOLID] else None, settled=True)
        if to_go > tuning.ARRIVED_M:
            return Failed("unreachable", f"there is no footing beyond x = {ctx.root[0]:.2f}")
        return Done()

    def _way_it_goes(self, ctx: ActionContext, x: float, depth: float) -> float:
        """A short step keeps the yaw. One who has only stepped aside for somebody ends side-on, as it set out."""
        deeper = 0.0 if depth == ctx.memory(self.Memory).first_depth else depth - ctx.depth
        is_far = math.hypot(x - ctx.root[0], deeper) > tuning.LONGEST_SIDESTEP * ctx[c.HEIGHT]
        return yaw_for_going(ctx, x - ctx.root[0], deeper) if is_far else ctx[c.GOAL_FACING]

    def _mind(self, ctx: ActionContext, other: int) -> Outcome:
        """Goes round the actor in that row or follows it, and gives up once both have stood still for a while."""
        memory = ctx.memory(self.Memory)
        if not (ctx[c.SETTLED] and ctx.board[c.SETTLED][other]):
            memory.blocked_since = None
        elif memory.blocked_since is None:
            memory.blocked_since = ctx.elapsed
        elif ctx.elapsed - memory.blocked_since >= tuning.PATIENCE_S:
            return Failed("unreachable", f"{ctx.world.names[other]} is in the way, and both are solid")
        return Running(tuning.REAIM_S)


def approach(
    ctx: ActionContext, pace: Pace, name: str, gap: float, *, depth: float | None = None, lead_s: float = 0.0
) -> Running | Failed | None:
    """Travels to `gap` heights from an actor or a prop, on its near side. Returns None once there and facing it.

    It stands at the other's depth, or at `depth`. It aims ahead of one who is moving away, by `lead_s` of their speed.
    """
    other, height = locate(ctx.world, name), ctx[c.HEIGHT]
    way, has_own_depth = way_to(ctx, other.base[0]), depth is not None
    stand_off = _stand_off(ctx, other, way, gap)
    coming = Spot(0.0, 0.0) if lead_s else still_to_come(ctx, name, stand_off, pace)
    depth = other.depth + coming.depth if depth is None else depth
    lead, in_line = lead_s * max(way * other.speed, 0), abs(depth - ctx.depth) < tuning.SAME_DEPTH * height
    if in_line and not (lead or is_airborne(ctx)) and is_within(ctx, name, gap) and not is_within(ctx, name, gap / 2):
        halt(ctx)
        return Running(tuning.REAIM_S, settled=True) if face(ctx, other.base[0], other.depth) else None
    terrain, nav_graph = terrain_of(ctx.world).at_depth(depth), ctx.board.nav_graph(height, depth)
    ground = float(terrain.floor(np.array(other.base[0]), other.base[1] + height / 4))
    place = nav_graph.beside((other.base[0], ground), coming.x + way * (lead - stand_off))
    if place is None:
        return Failed("unreachable", f"there is nowhere to stand near {name}")
    facing = headings.heading(other.base[0] - place[0], other.depth - depth) if has_own_depth else way
    outcome = ctx.ensure(Travel(pace, *place, facing, depth, may_pass=not lead_s))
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


def face(ctx: ActionContext, x: float, depth: float) -> Running | None:
    """Turns to somebody. One who has opened from them towards the camera faces them well enough."""
    bearing = bearing_of(ctx, x, depth)
    return turn_to(ctx, ctx[c.GOAL_FACING] if headings.faces(ctx[c.GOAL_FACING], bearing) else bearing)


def is_within(ctx: ActionContext, name: str, gap: float) -> bool:
    """Whether the actor is nearer than `gap` heights to an actor or a prop, and on its level."""
    other, (x, y) = locate(ctx.world, name), ctx.root
    reach = _stand_off(ctx, other, math.copysign(1, other.base[0] - x), gap)
    return math.hypot(other.base[0] - x, other.depth - ctx.depth) < reach and abs(other.base[1] - y) < ctx[c.HEIGHT] / 2


def is_airborne(ctx: ActionContext) -> bool:
    return ctx[c.MOTION] > Motion.TURNING


def take_leap(ctx: ActionContext, leap: Leap) -> None:
    ctx[c.GOAL_SPEED] = 0
    ctx.board.input(c.LEAP)[ctx.row] = (*leap.end, leap.clearance)


def halt(ctx: ActionContext) -> None:
    """Stops the actor, at the yaw that it has. A turn that has begun is finished, but none is left waiting."""
    world, row = ctx.world, ctx.row
    yaw = headings.tidy(ctx[c.YAW] / headings.QUARTER_TURN)
    if ctx[c.MOTION] == Motion.TURNING:
        across, deeper = world[c.GOAL][row, 0] - ctx.root[0], world[c.GOAL_DEPTH][row] - ctx[c.DEPTH]
        sets_off = world[c.GOAL_SPEED][row] and math.hypot(across, deeper) > tuning.LEAST_TO_TURN * ctx[c.HEIGHT]
        yaw = yaw_for_going(ctx, across, deeper) if sets_off else world[c.GOAL_FACING][row]
    elif ctx[c.STATE] != c.State.ANIMATED and not ctx[c.GOAL_SPEED]:
        yaw = ctx[c.GOAL_FACING]  # a fall turns it side-on only until it gets up
    if not headings.is_same(yaw, ctx[c.GOAL_FACING]):
        ctx[c.GOAL_FACING] = world[c.GOAL_FACING][row] if headings.is_same(yaw, world[c.GOAL_FACING][row]) else yaw
    ctx[c.GOAL_SPEED] = 0
    ctx.board.put(ROUTES, ctx.task.actor, None)


def yaw_for_going(ctx: ActionContext, across: float, deeper: float) -> float:
    """The yaw of one who goes so many metres to the right and so many deeper: that way, unless it walks backwards."""
    way = -1 if styles.style_of(ctx.board, ctx.row).backward else 1
    return headings.heading(way * across + 0.0, way * deeper)


def in_words(x: float, y: float | None) -> str:
    return f"x = {x:.2f}" if y is None else f"[{x:.2f}, {y:.2f}]"


def _stand_off(ctx: ActionContext, other: Location, way: float, gap: float) -> float:
    """The metres to stand from the other's base. From a prop, or one who lies, half the gap beyond its near end."""
    metres = gap * (ctx[c.HEIGHT] + (other.height or ctx[c.HEIGHT])) / 2
    to_near_end = other.base[0] - other.span[0] if way > 0 else other.span[1] - other.base[0]
    return max(metres if other.height else 0, to_near_end + metres / 2)


def _waypoints(start: Point, route: Route, depth: float, last_depth: float) -> list[Waypoint]:
    """What the overlay draws. A long route is shown only as far as is in sight."""
    shown, later = route.leaps[: tuning.LEAPS_SHOWN], route.leaps[tuning.LEAPS_SHOWN :]
    legs = [point for leap in shown for point in ((*leap.start, 0.0, depth), (*leap.end, leap.clearance, depth))]
    return [(*start, 0.0, depth), *legs, (*later[0].start, 0.0, depth) if later else (*route.end, 0.0, last_depth)]
