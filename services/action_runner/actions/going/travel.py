"""Taking an actor along a route, which all the actions that go somewhere share."""

import math
from dataclasses import replace
from typing import ClassVar, NamedTuple

import numpy as np
from msgspec import Struct

from stickstage.kinematics.steering.inputs import DISPLACED_BY, LEEWAY, NOTHING, Aim
from stickstage.kinematics.terrain import terrain_of
from stickstage.protocol import columns as c
from stickstage.protocol import limits
from stickstage.protocol.columns import Motion
from stickstage.protocol.records.stunts import STUNTS
from stickstage.protocol.scene.actors import DEFAULT_HEIGHT_M
from stickstage.protocol.scene.values import Point
from stickstage.protocol.tables import CAST, ROUTES, Waypoint
from stickstage.services.action_runner import tuning
from stickstage.services.action_runner.actions.base import Action, ActionContext
from stickstage.services.action_runner.actions.going import boarding, passing
from stickstage.services.action_runner.actions.going.turning import bearing_of, turn_to, untwist
from stickstage.services.action_runner.actions.needs import Needs
from stickstage.services.action_runner.actions.outcomes import NEXT_TICK, UNTIL_SETTLED, Done, Failed, Outcome, Running
from stickstage.services.action_runner.routes.crossings import Spot, crossings, is_clear
from stickstage.services.action_runner.routes.leaps import Leap, run_up, speed_needed
from stickstage.services.action_runner.routes.nav_graph import NavGraph
from stickstage.services.action_runner.routes.passages import Passage
from stickstage.services.action_runner.routes.search import Route
from stickstage.services.action_runner.state import headings, styles
from stickstage.services.action_runner.state.footprints import thing_named
from stickstage.services.action_runner.state.locations import exists
from stickstage.services.action_runner.state.ongoing import ducking, flights, stunts

DUCKING_M_S = 1.7  # the fastest, for an actor of the default height
SLOWS_TO_DUCK_S = 1.1  # before the ceiling, at its own pace
QUARRY_GOES_ON = 3.0  # heights
WATCHES_CUE_S = 0.35  # a runner who is so near to its take-off is stepped in every tick


class Pace(Struct, frozen=True):
    m_s: float
    run: bool

    @classmethod
    def of(
        cls, ctx: ActionContext, asked: float | None = None, usual: float = tuning.WALK_M_S, run: bool = False
    ) -> "Pace":
        """A usual speed goes with the actor's size, style, mood and loads. One that the user asked for does not."""
        style = styles.style_of(ctx.board, ctx.row)
        if run and (style.only_walks or style.backward):
            usual, run = tuning.HURRY_M_S, False
        usual *= styles.speed_factor(ctx.board, ctx.row)
        if creature := ctx.creature:
            return cls(asked or min(usual * creature.pace(runs=run), tuning.FASTEST_M_S), run)
        return cls(asked or usual * ctx[c.HEIGHT] / DEFAULT_HEIGHT_M, run)


class _Stage(NamedTuple):
    """The next part of a journey: a route, the graph that it was found on, and the depth at which it ends."""

    route: Route
    nav_graph: NavGraph
    depth: float
    is_last: bool = True


class Travel(Action):
    """The goal of standing at a place. Without `y` it is any ground at x, and without `facing`, the way that it went.

    Without `depth` it is the one that the actor set out from. Steering takes it round all but the actor or the prop
    that it goes `towards`, and minds its `aim`. The route is found afresh at each step, so it survives any mishap.
    """

    pace: Pace
    x: float
    y: float | None = None
    facing: float | None = None
    depth: float | None = None
    towards: str = ""
    aim: Aim = Aim.NEAR
    needs: ClassVar[Needs] = ("legs",)

    class Memory(Struct):
        first_depth: float | None = None
        mooring: boarding.Mooring | None = None
        last_leg: tuple[float, float] | None = None  # the x at which it ends, and the way that it goes there

    def step(self, ctx: ActionContext) -> Outcome:
        if seconds := stunts.finish(ctx.board, ctx.task.actor):
            return Running(seconds)
        if flights.come_down(ctx.board, ctx.task.actor):
            return NEXT_TICK
        run, memory = self.pace.run, ctx.memory(self.Memory)
        if memory.first_depth is None:
            memory.first_depth = ctx.depth
        depth = memory.first_depth if self.depth is None else self.depth
        memory.mooring = boarding.mooring_for(ctx, (self.x, self.y), depth, memory.mooring)
        if memory.mooring:
            self.x, self.y, self.depth = memory.mooring.destination(ctx.world)
        if boarding.must_wait(ctx, (self.x, self.y)):
            halt(ctx)
            return boarding.WAITING
        landing_x, landing_y, leaping = ctx.board[c.LEAPING][ctx.row].tolist()
        # A runner is told the next leg while it is in the air, so that it need not stop.
        until_next_leg = Running(tuning.LEAP_WATCH_S if run else None, settled=True, listens=bool(leaping))
        has_sprung, has_dropped = passing.has_sprung(ctx), passing.has_landed_hard(ctx) and passing.is_agile(ctx)
        if is_airborne(ctx) and not ((run and leaping) or has_dropped):
            return until_next_leg
        start = (landing_x, landing_y) if leaping and not has_sprung else ctx.root
        stage = self._next_stage(ctx, start, memory.first_depth if self.depth is None else self.depth)
        if stage is None:
            return self._no_way(ctx, start)
        route = stage.route
        if has_dropped and (rolling := passing.roll_on(ctx, self.pace.m_s * run, self._onward(ctx, route, 0))):
            return rolling
        if is_airborne(ctx) and not (run and leaping):
            return until_next_leg
        if run and route.leaps:
            route = stage.nav_graph.at_a_run(start, route, self.pace.m_s)
        ctx.board.put(ROUTES, ctx.task.actor, _waypoints(start, route, ctx.depth, stage.depth))
        if not route.leaps:
            self._give_leeway(ctx, start, self.aim if stage.is_last else Aim.EXACT)
            end = self._with_room(ctx, stage, start)
            outcome = self._lead_on(ctx, end, stage.depth) or self._walk(ctx, end, stage.depth, self.facing)
            return replace(outcome, listens=True) if leaping and isinstance(outcome, Running) else outcome
        leap = route.leaps[0]  # which goes along x, so the depth changes only after the last
        self._give_leeway(ctx, start, Aim.EXACT)
        if isinstance(leap, Passage):
            outcome = self._pass(ctx, leap, self._onward(ctx, route, 1))
            return until_next_leg if leaping and not has_sprung else outcome
        if mark := _mark_for(ctx, start, leap):
            outcome = self._walk(ctx, mark, ctx.depth, None)
            return outcome if isinstance(outcome, Failed) else until_next_leg
        way = float(np.sign(leap.end[0] - leap.start[0]))
        outcome = self._walk(ctx, leap.start, _lane_for(ctx, leap), way, leap if run else None)
        if isinstance(outcome, Done):
            take_leap(ctx, leap)
            return replace(until_next_leg, listens=True)
        return until_next_leg if run and isinstance(outcome, Running) else outcome

    def stop(self, ctx: ActionContext) -> None:
        halt(ctx)

    def _with_room(self, ctx: ActionContext, stage: _Stage, start: Point) -> Point:
        """The end of a route's last leg, or short of it if a long body would have its nose in a wall there."""
        memory, end = ctx.memory(self.Memory), stage.route.end
        if not ctx.size.is_long:
            return end
        if memory.last_leg is None or memory.last_leg[0] != end[0]:
            is_far = abs(end[0] - start[0]) > tuning.LONGEST_SIDESTEP * ctx[c.HEIGHT]
            memory.last_leg = end[0], math.copysign(1, end[0] - start[0]) if is_far else ctx.side
        return stage.nav_graph.facing(end, memory.last_leg[1] if self.facing is None else headings.side_of(self.facing))

    def _pass(self, ctx: ActionContext, passage: Passage, onward: Point) -> Outcome:
        """Goes to a passage, and begins its stunt. `onward` is where the actor makes for after that."""
        m_s = self.pace.m_s if self.pace.run else 0.0
        take_off = passing.take_off_for(ctx, passage, onward) if m_s else None
        if take_off and passing.has_sprung(ctx):
            return passing.pass_in_stride(ctx, passage, m_s, onward)
        if take_off:
            outcome = self._run_to_cue(ctx, take_off, passage.way)
            return outcome if isinstance(outcome, Running) else NEXT_TICK
        if passing.is_taken(ctx, passage) and math.dist(ctx.root, passage.start) < 1.5 * ctx[c.HEIGHT]:
            ctx[c.GOAL_SPEED] = 0
            return Running(tuning.REAIM_S)
        outcome = self._walk(ctx, passage.start, ctx.depth, passage.way)
        if isinstance(outcome, Done) and math.dist(ctx.root, passage.start) > tuning.LEAST_TO_TURN * ctx[c.HEIGHT]:
            return Running(tuning.REAIM_S)  # somebody stands there
        if isinstance(outcome, Running) and ctx.board.records(STUNTS):
            return replace(outcome, seconds=outcome.seconds or tuning.REAIM_S)
        return passing.pass_from_a_stand(ctx, passage, m_s, onward) if isinstance(outcome, Done) else outcome

    def _onward(self, ctx: ActionContext, route: Route, links: int) -> Point:
        """Where it makes for after so many of the route's links. One whom it chases will be further on by then."""
        if links < len(route.leaps):
            return route.leaps[links].start
        row = ctx.world.rows.get(self.towards)
        if row is None or not is_travelling(ctx, self.towards):
            return route.end
        further = math.copysign(QUARRY_GOES_ON * ctx[c.HEIGHT], ctx.board[c.GOAL_FACING][row])
        return ctx.nav_graph.beside(route.end, further) or route.end

    def _lead_on(self, ctx: ActionContext, end: Point, depth: float) -> Outcome | None:
        """Runs through the end of the journey if the next action goes on in stride, as a roll does. Otherwise None."""
        following = action_after(ctx) if self.pace.run and not self.towards and depth == ctx.depth else None
        is_on_its_way = ctx.world[c.GOAL_LEAP][ctx.row, 2] == passing.CUE_CLEARANCE_M and not ctx[c.SETTLED]
        way = ctx.side if is_on_its_way else math.copysign(1, end[0] - ctx.root[0])
        if not (following and following.follows_in_stride(ctx, end, way)):
            return None
        if passing.has_sprung(ctx):
            return Done()
        if is_on_its_way or abs(end[0] - ctx.root[0]) > ctx[c.HEIGHT]:
            return self._run_to_cue(ctx, end, way)
        return None

    def _run_to_cue(self, ctx: ActionContext, take_off: Point, way: float) -> Outcome:
        outcome = self._walk(ctx, take_off, ctx.depth, way, passing.cue_leap(take_off, way, self.pace.m_s))
        if not isinstance(outcome, Running):
            return outcome
        seconds = abs(take_off[0] - ctx.root[0]) / self.pace.m_s - WATCHES_CUE_S
        return Running(min(max(seconds, 1 / c.TICK_RATE), outcome.seconds or math.inf), settled=True)

    def _no_way(self, ctx: ActionContext, start: Point) -> Failed:
        cause = ctx.nav_graph.obstacle(start, self.x)
        hindrance = None if ctx.creature else passing.hindrance(ctx, "climb or crawl")
        if hindrance and ctx.nav_graph.route(start, self.x, self.y, agile=True):
            cause = hindrance.detail
        detail = f"there is no way from x = {start[0]:.2f} to {in_words(self.x, self.y)}"
        return Failed("unreachable", f"{detail}; {cause}" if cause else detail)

    def _next_stage(self, ctx: ActionContext, start: Point, depth: float) -> _Stage | None:
        """Straight there if it can be. Otherwise along to a gap between the solid props, through that, and on."""
        height, own, boxes = ctx[c.HEIGHT], ctx.nav_graph, terrain_of(ctx.world).prop_boxes
        here, goal, room = Spot(start[0], ctx.depth), Spot(self.x, depth), tuning.WALL_ROOM * height
        m_s, agile = self.pace.m_s if self.pace.run else 0.0, passing.is_agile(ctx)
        if abs(depth - here.depth) < tuning.ARRIVED_M or not len(boxes):
            return _Stage(route, own, depth) if (route := own.route(start, self.x, self.y, m_s, agile=agile)) else None
        if is_clear(boxes, here, goal, room):
            shared = ctx.board.nav_graph(ctx.row, here.depth, depth)
            if (route := shared.route(start, self.x, self.y)) and not route.leaps:
                return _Stage(route, shared, depth)
        for leaves, reaches in crossings(boxes, here, goal, room):
            across = own.route(start, reaches, self.y if reaches == self.x else None, m_s, agile=agile)
            if across and ctx.board.nav_graph(ctx.row, depth).route(across.end, self.x, self.y, m_s, agile=agile):
                if abs(leaves - here.x) <= room / 2:
                    return _Stage(across, own, depth, is_last=reaches == self.x)
                if route := own.route(start, leaves, None, agile=agile):
                    return _Stage(route, own, here.depth, is_last=False)
        return None

    def _give_leeway(self, ctx: ActionContext, start: Point, aim: Aim) -> None:
        leeway = (*ctx.nav_graph.span_at(start), thing_named(ctx.world, self.towards), aim)
        if leeway != tuple(ctx.board[LEEWAY][ctx.row].tolist()):
            ctx.board.edit(LEEWAY)[ctx.row] = leeway

    def _walk(
        self, ctx: ActionContext, goal: Point, depth: float, facing: float | None, then: Leap | None = None
    ) -> Outcome:
        """Orders one leg, along one stretch of ground. `then` is a leap to take at its end without stopping."""
        to_go = math.hypot(goal[0] - ctx.root[0], depth - ctx.depth)
        if facing is None:
            is_on_way = ctx[c.GOAL_SPEED] and (*ctx.board[c.GOAL][ctx.row], ctx[c.GOAL_DEPTH]) == (*goal, depth)
            facing = ctx[c.GOAL_FACING] if is_on_way else self._way_it_goes(ctx, goal[0], depth)
        if not ctx.world[c.GOAL_SPEED][ctx.row]:
            untwist(ctx.board, ctx.row)
        ctx[c.GOAL], ctx[c.GOAL_DEPTH], ctx[c.GOAL_FACING] = goal, depth, facing
        ctx[c.GOAL_SPEED], ctx[c.GOAL_RUN] = self.pace.m_s, self.pace.run
        ctx.board.edit(c.GOAL_LEAP)[ctx.row] = (*then.end, then.clearance) if then else 0
        must_duck = self._slow_to_duck(ctx, goal[0])
        if not ctx.is_at_rest():
            return Running(tuning.REAIM_S, settled=True) if must_duck else UNTIL_SETTLED
        if is_displaced(ctx):
            return self._blocked(ctx) or Done()
        if to_go > tuning.ARRIVED_M + ctx.size.nose:  # a long body stops short of a wall or an edge
            return Failed("unreachable", f"there is no footing beyond x = {ctx.root[0]:.2f}")
        return Done()

    def _slow_to_duck(self, ctx: ActionContext, x: float) -> bool:
        """Walks, if a low ceiling is near. Returns whether there is one at all before x."""
        if not ducking.is_ceiling_before(ctx.board, ctx.row, x):
            return False
        near = ctx[c.HEIGHT] + SLOWS_TO_DUCK_S * self.pace.m_s
        if ducking.is_ceiling_before(ctx.board, ctx.row, min(max(x, ctx.root[0] - near), ctx.root[0] + near)):
            ctx[c.GOAL_SPEED] = min(self.pace.m_s, DUCKING_M_S * math.sqrt(ctx[c.HEIGHT] / DEFAULT_HEIGHT_M))
            ctx[c.GOAL_RUN] = False
        return True

    def _way_it_goes(self, ctx: ActionContext, x: float, depth: float) -> float:
        """A short step keeps the yaw. One who has only stepped aside for somebody ends side-on, as it set out."""
        deeper = 0.0 if depth == ctx.memory(self.Memory).first_depth else depth - ctx.depth
        is_far = math.hypot(x - ctx.root[0], deeper) > tuning.LONGEST_SIDESTEP * ctx[c.HEIGHT]
        return yaw_for_going(ctx, x - ctx.root[0], deeper) if is_far else ctx[c.GOAL_FACING]

    def _blocked(self, ctx: ActionContext) -> Failed | None:
        """The failure of a solid actor whose walk another has ended short."""
        names, cast, thing = ctx.world.names, ctx.world.records(CAST), int(ctx[DISPLACED_BY])
        if self.aim is not Aim.IDLE and thing < len(names) and cast[names[thing]].solid and cast[ctx.task.actor].solid:
            return Failed("unreachable", f"{names[thing]} is in the way, and both are solid")
        return None


def face(ctx: ActionContext, x: float, depth: float) -> Running | None:
    """Turns to somebody. One who has opened from them towards the camera faces them well enough."""
    bearing = bearing_of(ctx, x, depth)
    return turn_to(ctx, ctx[c.GOAL_FACING] if headings.faces(ctx[c.GOAL_FACING], bearing) else bearing)


def runs_next(ctx: ActionContext, x: float, way: float) -> bool:
    """Whether the actor's next action is a run that goes beyond x, or after somebody who is there."""
    following = action_after(ctx)
    target = getattr(following, "target", None)
    if not (
        following
        and following.runs
        and target is not None
        and all(exists(ctx.world, name) for name in following.names())
    ):
        return False
    return (ctx.place_of(target)[0] - x) * way >= 0


def action_after(ctx: ActionContext) -> Action | None:
    """The action after the one that this task is, or is a goal of."""
    running = ctx.queues.running.get(ctx.task.actor)
    is_own = running and (running is ctx.task or any(child is ctx.task for child in running.children.values()))
    task = ctx.queues.after(running) if running and is_own else None
    return ctx.registry.action_of(task) if task else None


def is_displaced(ctx: ActionContext) -> bool:
    """Whether steering has found the actor's goal taken, and is ending its walk elsewhere."""
    return ctx[DISPLACED_BY] != NOTHING and ctx[c.GOAL_SPEED] > 0


def is_travelling(ctx: ActionContext, name: str) -> bool:
    """Whether an actor is on its way somewhere, even if it is between two legs of that."""
    return ctx.board.get(ROUTES, name) is not None


def is_airborne(ctx: ActionContext) -> bool:
    return ctx[c.MOTION] > Motion.TURNING


def take_leap(ctx: ActionContext, leap: Leap) -> None:
    ctx[c.GOAL_SPEED] = 0
    ctx.board.input(c.LEAP)[ctx.row] = (*leap.end, leap.clearance)


def leap_from_goal(ctx: ActionContext, leap: Leap) -> None:
    """Has a runner take a leap from its goal without stopping."""
    ctx.board.edit(c.GOAL_LEAP)[ctx.row] = (*leap.end, leap.clearance)


def speed_by(ctx: ActionContext, x: float, start: float | None = None) -> float:
    """The m/s that a runner is sure to be able to have at x, coming from where it is, or from `start`."""
    across = x - (ctx.root[0] if start is None else start)
    m_s = float(ctx.board[c.FOOTFALL][ctx.row, 1]) if across * math.sin(ctx[c.YAW]) > 0 else 0.0
    return math.sqrt(m_s**2 + 2 * tuning.RUN_UP_M_S2 * abs(across))


def _mark_for(ctx: ActionContext, start: Point, leap: Leap) -> Point | None:
    """Where one who is too near to a long leap must go back to for its run-up. None once it is on its way to it."""
    strength, world, way = ctx.size.strength, ctx.world, math.copysign(1, leap.end[0] - leap.start[0])
    needed = speed_needed(strength, leap)
    is_on_its_way = world[c.GOAL_SPEED][ctx.row] and tuple(world[c.GOAL_LEAP][ctx.row, :2].tolist()) == leap.end
    has_room = (leap.start[0] - start[0]) * way > 0 and speed_by(ctx, leap.start[0], start[0]) >= needed
    if not needed or is_on_its_way or has_room:
        return None
    return ctx.nav_graph.beside(leap.start, -way * run_up(strength, leap))


def halt(ctx: ActionContext) -> None:
    """Stops the actor, at the yaw that it has. A turn that has begun is finished, but none is left waiting."""
    world, row = ctx.world, ctx.row
    yaw = headings.tidy(ctx[c.YAW] / headings.QUARTER_TURN)
    is_skidding = ctx[c.MOTION] == Motion.RUNNING and not world[c.FOOTFALL][row, 1]
    if stunts.stunt_of(ctx.board, ctx.task.actor):
        yaw = ctx[c.GOAL_FACING]  # at which that will leave it
    elif ctx[c.MOTION] == Motion.TURNING or is_skidding:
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


def _lane_for(ctx: ActionContext, leap: Leap) -> float:
    """The depth at which to leap: the actor's own, or the nearest one that nobody stands in or will leap along."""
    board, own, room = ctx.board, ctx.depth, tuning.LEAP_LANE * ctx[c.HEIGHT]
    (left, low), (right, high) = np.sort([leap.start, leap.end], axis=0)
    x, y = board[c.ROOT].T
    is_going = (board[c.GOAL_SPEED] > 0) | (board[c.LEAPING][:, 2] > 0)
    stands = ~is_going & (left - room < x) & (x < right + room) & (low - room < y) & (y < high + room)
    from_goals = [np.hypot(*(board[c.GOAL] - end).T) for end in (leap.start, leap.end)]
    is_oncoming = is_going & (from_goals[1] < np.minimum(from_goals[0], tuning.LEAP_RUN_UPS[1] * ctx[c.HEIGHT]))
    is_oncoming &= (x - board[c.GOAL][:, 0]) * (leap.end[0] - leap.start[0]) > -room
    stands[[row for row in np.flatnonzero(stands).tolist() if is_travelling(ctx, ctx.world.names[row])]] = False
    stands[ctx.row] = is_oncoming[ctx.row] = False
    taken = np.concatenate([board[c.DEPTH][stands], board[c.GOAL_DEPTH][is_oncoming]])
    for lane in sorted([own, *(taken + room).tolist(), *(taken - room).tolist()], key=lambda lane: abs(lane - own)):
        is_free = (np.abs(taken - lane) > room - tuning.ARRIVED_M).all() and lane > -limits.NEAREST_DEPTH_M
        if is_free and terrain_of(ctx.world).at_depth(lane) is ctx.terrain:
            return lane
    return own


def _waypoints(start: Point, route: Route, depth: float, last_depth: float) -> list[Waypoint]:
    """What the overlay draws. A long route is shown only as far as is in sight."""
    shown, later = route.leaps[: tuning.LEAPS_SHOWN], route.leaps[tuning.LEAPS_SHOWN :]
    legs = []
    for link in shown:
        legs += [(*link.start, 0.0, depth), (*link.end, link.clearance if isinstance(link, Leap) else 0.0, depth)]
    return [(*start, 0.0, depth), *legs, (*later[0].start, 0.0, depth) if later else (*route.end, 0.0, last_depth)]
