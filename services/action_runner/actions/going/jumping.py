"""The `jump` action, from a stand or in stride, and the end of a run that leads into one."""

import math
from itertools import pairwise
from typing import ClassVar

import numpy as np
from msgspec import Struct

from stickstage.kinematics.steering.inputs import Aim
from stickstage.kinematics.terrain import is_near
from stickstage.protocol import columns as c
from stickstage.protocol.scene.values import Point
from stickstage.protocol.tables import PROPS
from stickstage.services.action_runner import tuning
from stickstage.services.action_runner.actions.arguments import Named, Target, TargetDepth, name_in
from stickstage.services.action_runner.actions.base import Action, ActionContext
from stickstage.services.action_runner.actions.going import travel
from stickstage.services.action_runner.actions.going.travel import Pace, Travel
from stickstage.services.action_runner.actions.going.turning import turn_to
from stickstage.services.action_runner.actions.needs import Needs
from stickstage.services.action_runner.actions.outcomes import UNTIL_SETTLED, Done, Failed, Outcome, Running
from stickstage.services.action_runner.routes.leaps import Leap, is_clear, lowest_leap, running_span
from stickstage.services.action_runner.state.locations import exists, top_of_part
from stickstage.services.action_runner.state.ongoing import flights

_WATCHING = Running(tuning.LEAP_WATCH_S, settled=True)


class Jump(Action):
    """Jumps on the spot, or to a place. A runner keeps its speed and goes farther: in the middle of a run, between
    two runs, or to a place after `run_to`. A jump goes along x, so for another depth it first walks to that.
    """

    target: Target | None = None
    depth: TargetDepth = None
    needs_legs: ClassVar[bool] = True
    needs: ClassVar[Needs] = ("legs",)

    class Memory(Struct):
        x: float | None = None  # from which it jumps, if it has to walk to another depth or back from a wall
        yaw: float | None = None  # in quarter turns, which it keeps as it steps back
        leapt_at: int | None = None  # a tick
        in_stride: Leap | None = None
        m_s: float = 0.0  # its speed, for that

    def step(self, ctx: ActionContext) -> Outcome:
        if flights.come_down(ctx.board, ctx.task.actor):
            return _WATCHING
        memory = ctx.memory(self.Memory)
        if not ctx.elapsed and memory.in_stride is None and self.keeps_depth(ctx, ctx.depth):
            self._plan_in_stride(ctx, memory)
        if memory.in_stride and (outcome := self._in_stride(ctx, memory, memory.in_stride)):
            return outcome
        if memory.leapt_at:
            return Done() if ctx[c.SETTLED] and memory.leapt_at < ctx.world.tick else UNTIL_SETTLED
        return self._from_a_stand(ctx, memory)

    def stop(self, ctx: ActionContext) -> None:
        travel.halt(ctx)

    def keeps_depth(self, ctx: ActionContext, depth: float) -> bool:
        """Whether it can be made from that depth."""
        wanted = ctx.depth_of(self.target, self.depth) if self.depth is not None or any(self.names()) else depth
        return bool(is_near(wanted, depth)) if self.depth is None else abs(wanted - depth) < tuning.ARRIVED_M

    def _from_a_stand(self, ctx: ActionContext, memory: Memory) -> Outcome:
        depth = ctx.depth_of(self.target, self.depth)
        if memory.x is None and (self.depth is not None or not is_near(depth, ctx.depth)):
            memory.x = ctx.root[0]
        pace = Pace.of(ctx)
        if memory.x is not None and (outcome := ctx.ensure(Travel(pace, memory.x, facing=memory.yaw, depth=depth))):
            return outcome
        if not ctx.is_at_rest():
            return UNTIL_SETTLED
        if self.target is None and memory.yaw is None and (place := _clear_of_wall(ctx)):
            memory.x, memory.yaw = place[0], ctx[c.GOAL_FACING]
            return self._from_a_stand(ctx, memory)
        leap = _leap_on_the_spot(ctx) if self.target is None else _leap_to(ctx, self.target, ctx.root)
        if isinstance(leap, Failed):
            return leap
        across = leap.end[0] - leap.start[0]
        if abs(across) > tuning.LEAST_TO_TURN * ctx[c.HEIGHT] and turn_to(ctx, math.copysign(1, across)):
            return UNTIL_SETTLED
        memory.leapt_at = ctx.world.tick
        travel.take_leap(ctx, leap)
        return UNTIL_SETTLED

    def _plan_in_stride(self, ctx: ActionContext, memory: Memory) -> None:
        """Takes over the leap that a run has begun for it, or else finds one from a runner's next few footfalls."""
        world, row, way = ctx.world, ctx.row, math.sin(ctx[c.YAW])
        landing_x, landing_y, clearance = world[c.LEAPING][row].tolist()
        footfall, m_s = world[c.FOOTFALL][row].tolist()
        if clearance and self._is_its_own(ctx, landing_x):
            memory.in_stride = Leap(ctx.root, (landing_x, landing_y), clearance)
            memory.m_s = float(world[c.GOAL_SPEED][row])
        elif m_s and abs(way) > math.cos(tuning.WIDEST_LEAP_ANGLE):
            memory.m_s, velocity = m_s, math.copysign(m_s, way)
            ahead = (footfall - ctx.root[0] + velocity * seconds for seconds in tuning.TAKE_OFFS_S)
            starts = filter(None, (ctx.nav_graph.beside(ctx.root, offset) for offset in ahead))
            memory.in_stride = next(filter(None, (self.leap_at_a_run(ctx, start, velocity) for start in starts)), None)

    def _is_its_own(self, ctx: ActionContext, landing_x: float) -> bool:
        """Whether the leap that the actor is making will do for this jump."""
        if self.target is None:
            return ctx.world[c.MOTION][ctx.row].item() == c.Motion.POSED and bool(ctx.world[c.GOAL_SPEED][ctx.row])
        return abs(landing_x - _place(ctx, self.target)[0]) < tuning.ARRIVED_M

    def leap_at_a_run(self, ctx: ActionContext, start: Point, velocity: float) -> Leap | None:
        """The leap of one who passes `start` at so many m/s to the right, if there is one."""
        if self.target is None:
            return _leap_onward(ctx, start, velocity)
        onward = (_place(ctx, self.target)[0] - start[0]) * math.copysign(1, velocity)
        if onward < tuning.SHORTEST_RUNNING_JUMP * ctx[c.HEIGHT]:
            return None
        leap = _leap_to(ctx, self.target, start, abs(velocity))
        return leap if isinstance(leap, Leap) else None

    def _in_stride(self, ctx: ActionContext, memory: Memory, leap: Leap) -> Outcome | None:
        """Runs to the leap, and out of it. Returns None once it only has to come to rest, before the leap or after."""
        pace, way = Pace(memory.m_s, True), math.copysign(1, leap.end[0] - leap.start[0])
        is_leaping = bool(ctx.board[c.LEAPING][ctx.row, 2])
        if is_leaping and not memory.leapt_at:
            memory.leapt_at = ctx.world.tick
        if not memory.leapt_at:
            if ctx[c.MOTION] == c.Motion.RUNNING and (leap.start[0] - ctx.root[0]) * way > -ctx[c.HEIGHT] / 4:
                ctx.ensure(Travel(pace, *leap.start, facing=way, aim=Aim.EXACT))
                travel.leap_from_goal(ctx, leap)
                return _WATCHING
            travel.halt(ctx)
            memory.in_stride = None
            return None

        following = _following(ctx)
        runs_on = following is not None and following.runs
        if runs_on and not is_leaping:
            return Done()
        run_out = memory.m_s * (tuning.RUNS_ON_S if runs_on else tuning.RUN_OUT_S)
        end = ctx.nav_graph.beside(leap.end, way * run_out) if runs_on or self.target is None else None
        if end is None:
            ctx[c.GOAL_SPEED] = 0
            return None
        return _WATCHING if isinstance(ctx.ensure(Travel(pace, *end, facing=way)), Running) else None


def has_sprung(ctx: ActionContext, x: float) -> bool:
    """Whether a run to x has got there, and is leaving the ground for the jump that `lead_into_jump` has ordered."""
    world, row = ctx.world, ctx.row
    leaping = world[c.LEAPING][row]
    return bool(leaping[2] and (leaping == world[c.GOAL_LEAP][row]).all() and world[c.GOAL][row, 0] == x)


def lead_into_jump(ctx: ActionContext, x: float) -> Running | None:
    """Has one who is on the last leg of a run to x take its next action in stride, if that is a jump.

    A jump with no target is on the spot, unless the actor is to run on past where it would land.
    """
    jump, board, row = _following(ctx), ctx.board, ctx.row
    if not isinstance(jump, Jump) or not all(exists(ctx.world, name) for name in jump.names()):
        return None
    goal: Point = tuple(board[c.GOAL][row].tolist())
    across, deeper = goal[0] - ctx.root[0], ctx[c.GOAL_DEPTH] - ctx.depth
    if goal[0] != x or board[c.GOAL_LEAP][row, 2] or not jump.keeps_depth(ctx, ctx[c.GOAL_DEPTH]):
        return None
    if ctx.world[c.GOAL_SPEED][row] and ctx.world[c.GOAL_LEAP][row, 2] and ctx.world[c.GOAL][row, 0] == x:
        board.edit(c.GOAL_LEAP)[row] = ctx.world[c.GOAL_LEAP][row]  # as it was planned
    elif abs(deeper) < abs(across) * math.tan(tuning.WIDEST_LEAP_ANGLE):
        m_s = min(ctx[c.GOAL_SPEED], travel.speed_by(ctx, x))
        leap = jump.leap_at_a_run(ctx, goal, math.copysign(m_s, across))
        if leap and (jump.target is not None or _runs_on_past(ctx, leap)):
            travel.leap_from_goal(ctx, leap)
    return _WATCHING


def _runs_on_past(ctx: ActionContext, leap: Leap) -> bool:
    """Whether the action after the next is a run to somewhere beyond that leap."""
    tasks, jump = ctx.queues.of(ctx.task.actor), ctx.queues.after(ctx.task)
    task = next((later for earlier, later in pairwise(tasks) if earlier is jump), None)
    run = ctx.registry.action_of(task) if task else None
    if run is None or not run.runs or not all(exists(ctx.world, name) for name in run.names()):
        return False
    target: Target | None = getattr(run, "target", None)
    return target is not None and (ctx.place_of(target)[0] - leap.end[0]) * (leap.end[0] - leap.start[0]) > 0


def _following(ctx: ActionContext) -> Action | None:
    task = ctx.queues.after(ctx.task)
    return ctx.registry.action_of(task) if task else None


def _clear_of_wall(ctx: ActionContext) -> Point | None:
    """Where to step back to, if a crouch would put the actor's knees or head into a wall."""
    (x, y), height, ahead = ctx.root, ctx[c.HEIGHT], math.sin(ctx[c.YAW])
    if abs(ahead) < tuning.LEAST_TOWARDS_A_WALL:
        return None
    way, levels = int(math.copysign(1, ahead)), y + height * np.array(tuning.CROUCH_LEVELS)
    room = np.abs(ctx.terrain.wall(np.full(len(levels), x), levels, way)[:, 0] - x).min()
    lacking = tuning.CROUCH_ROOM * height * abs(ahead) - room
    return ctx.nav_graph.beside(ctx.root, -way * lacking) if lacking > tuning.ARRIVED_M else None


def _leap_on_the_spot(ctx: ActionContext) -> Leap | Failed:
    terrain, size = ctx.terrain, ctx.size
    leaps = (Leap(ctx.root, ctx.root, share * size.jump) for share in tuning.JUMP_SHARES)
    clear = (leap for leap in leaps if is_clear(terrain, size, leap))
    return next(clear, None) or Failed("unreachable", "there is no room to jump here")


def _leap_onward(ctx: ActionContext, start: Point, velocity: float) -> Leap | None:
    """As far as a runner's speed carries it in a jump of the usual height, or else to some ground near there."""
    terrain, size, nav_graph = ctx.terrain, ctx.size, ctx.nav_graph
    span = math.copysign(running_span(size.height, abs(velocity), size.jump), velocity)
    for share in tuning.RUNNING_JUMP_SHARES:
        for place in sorted(nav_graph.ground_at(start[0] + span * share, None).values(), key=lambda end: -end[1]):
            end = nav_graph.facing(nav_graph.beside(place, 0) or place, math.copysign(1, velocity))
            if leap := lowest_leap(terrain, size, start, end, m_s=abs(velocity)):
                return leap
    return None


def _place(ctx: ActionContext, target: Target) -> tuple[float, float | None]:
    """A jump to a solid prop is onto its top."""
    if isinstance(target, Named | str) and (top := top_of_part(ctx.world, name_in(target))):
        return top
    prop = ctx.world.records(PROPS).get(name_in(target)) if isinstance(target, Named | str) else None
    x, y = ctx.place_of(target)
    return prop.place(prop.resting_place(), (x, (y or 0) + prop.size[1] / 2)) if prop and prop.solid else (x, y)


def _leap_to(ctx: ActionContext, target: Target, start: Point, m_s: float = 0.0) -> Leap | Failed:
    """To the highest ground there that can be reached, by one who passes `start` at that speed."""
    x, y = _place(ctx, target)
    terrain, size, place = ctx.terrain, ctx.size, travel.in_words(x, y)
    ends = sorted(ctx.nav_graph.ground_at(x, y).values(), key=lambda end: -end[1])
    if not ends:
        return Failed("unreachable", f"there is nothing to land on at {place}")
    ends = [ctx.nav_graph.facing(end, math.copysign(1, x - start[0])) for end in ends]
    leaps = (lowest_leap(terrain, size, start, end, size.jump * tuning.LOWEST_JUMP, m_s) for end in ends)
    cause = f"{place} is too far, too high or too low to jump to, or something is in the way"
    return next(filter(None, leaps), None) or Failed("unreachable", cause)
