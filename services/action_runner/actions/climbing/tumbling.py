"""Rolls and flips, from a stand or in stride."""

import math
from typing import ClassVar, Literal

from msgspec import Struct

from stickstage.protocol import columns as c
from stickstage.protocol.scene.values import Point
from stickstage.services.action_runner.actions.base import Action, ActionContext
from stickstage.services.action_runner.actions.going import passing, travel
from stickstage.services.action_runner.actions.going.turning import turn_to
from stickstage.services.action_runner.actions.needs import Needs
from stickstage.services.action_runner.actions.outcomes import NEXT_TICK, Done, Failed, Outcome
from stickstage.services.action_runner.stunts import moves, tuning
from stickstage.services.action_runner.stunts.routine import Routine, keyed_mark

SIDE_ON = 0.96  # the sine of the yaw from which a runner is going along x
BODY_ROOM = 0.3  # in legs, beyond where it ends

Direction = Literal["front", "forward", "back", "backward", "backwards"]


class _Tumble(Action):
    direction: Direction = "front"
    needs_legs: ClassVar[bool] = True
    headroom: ClassVar[float]  # in heights
    needs: ClassVar[Needs] = ("person's build",)

    class Memory(Struct):
        m_s: float = 0.0  # of a runner, who goes into it from its next footfall
        has_begun: bool = False

    @property
    def is_forward(self) -> bool:
        return self.direction in ("front", "forward")

    def length(self, *, at_a_run: bool) -> float:
        """How far ahead it ends, in legs."""
        raise NotImplementedError

    def tumble(self, routine: Routine, *, at_a_run: bool) -> Point:
        """Adds its moves, and returns the place of the squat in which they end."""
        raise NotImplementedError

    def follows_in_stride(self, ctx: ActionContext, start: Point, way: float) -> bool:
        return self.is_forward and passing.is_agile(ctx) and self._has_room(ctx, start, way, at_a_run=True)

    def step(self, ctx: ActionContext) -> Outcome:
        memory = ctx.memory(self.Memory)
        if memory.has_begun:
            return Done()
        if outcome := passing.hindrance(ctx, ctx.task.action) or self._in_stride(ctx, memory):
            return outcome
        if outcome := turn_to(ctx, ctx.side):
            return outcome
        if not self._has_room(ctx, ctx.root, ctx.side, at_a_run=False):
            metres = abs(self.length(at_a_run=False)) * passing.build_of(ctx).leg
            ground = f"{metres:.1f} m of even ground {'ahead' if self.is_forward else 'behind'}"
            needs = f"{ground}, and {self.headroom * ctx[c.HEIGHT]:.1f} m of headroom"
            return Failed("no_room", f"there is no room to {ctx.task.action} here: it needs {needs}")
        memory.has_begun, routine = True, passing.routine_from(ctx, ctx.root, ctx.side)
        return passing.perform(ctx, self._to_its_end(ctx, routine, at_a_run=False))

    def stop(self, ctx: ActionContext) -> None:
        travel.halt(ctx)

    def _in_stride(self, ctx: ActionContext, memory: Memory) -> Outcome | None:
        """Returns None for one who is not running, or cannot do it at a run."""
        world, row, way = ctx.world, ctx.row, math.copysign(1, math.sin(ctx[c.YAW]))
        if passing.has_sprung(ctx):
            memory.has_begun = True
            routine = passing.routine_in_stride(ctx, way, memory.m_s or float(world[c.GOAL_SPEED][row]))
            return passing.perform(ctx, self._to_its_end(ctx, routine, at_a_run=True), is_moving=True)
        footfall, m_s = world[c.FOOTFALL][row].tolist()
        if m_s and abs(math.sin(ctx[c.YAW])) > SIDE_ON and (memory.m_s or not ctx.elapsed):
            place = ctx.nav_graph.beside(ctx.root, footfall - ctx.root[0])
            if place and self.follows_in_stride(ctx, place, way):
                memory.m_s = memory.m_s or m_s
                ctx[c.GOAL], ctx[c.GOAL_SPEED], ctx[c.GOAL_RUN] = place, memory.m_s, True
                travel.leap_from_goal(ctx, passing.cue_leap(place, way, memory.m_s))
                return NEXT_TICK
        memory.m_s = ctx[c.GOAL_SPEED] = 0.0
        return None

    def _to_its_end(self, ctx: ActionContext, routine: Routine, *, at_a_run: bool) -> Routine:
        squat, site = self.tumble(routine, at_a_run=at_a_run), routine.site
        metres = site.way * tuning.ROOM_TO_RUN_ON * site.build.leg
        runs_on = travel.runs_next(ctx, squat[0] + metres, site.way) and passing.has_room(ctx, squat, metres, 1.0)
        return moves.get_up(routine, squat, runs_on=runs_on)

    def _has_room(self, ctx: ActionContext, start: Point, way: float, *, at_a_run: bool) -> bool:
        legs = self.length(at_a_run=at_a_run)
        metres = way * (legs + math.copysign(BODY_ROOM, legs)) * passing.build_of(ctx).leg
        return passing.has_room(ctx, start, metres, self.headroom)


class Roll(_Tumble):
    """Rolls over its shoulders, `front` or `back`. A runner dives into it, and runs on if a run follows."""

    headroom: ClassVar[float] = 1.0

    def length(self, *, at_a_run: bool) -> float:
        return moves.roll_length("roll_dive" if at_a_run else "roll_in") * (1 if self.is_forward else -1)

    def tumble(self, routine: Routine, *, at_a_run: bool) -> Point:
        if self.is_forward:
            return moves.roll(routine, "roll_dive" if at_a_run else "roll_in")
        return moves.roll_back(routine)


class Flip(_Tumble):
    """Turns a somersault in the air, `front` or `back`. A runner flips to the front in stride, and keeps going."""

    headroom: ClassVar[float] = 1.45

    def length(self, *, at_a_run: bool) -> float:
        return keyed_mark(self._clip(at_a_run=at_a_run), "end")

    def tumble(self, routine: Routine, *, at_a_run: bool) -> Point:
        return moves.flip(routine, self._clip(at_a_run=at_a_run))

    def _clip(self, *, at_a_run: bool) -> str:
        if not self.is_forward:
            return "flip_back"
        return "flip_running" if at_a_run else "flip_front"
