"""Actions that take an actor somewhere."""

from dataclasses import replace
from typing import Annotated, ClassVar

import numpy as np
from msgspec import Meta, Struct

from stickstage.formats.scene.depths import crowd_depth
from stickstage.kinematics.steering.inputs import Aim
from stickstage.kinematics.terrain import is_near
from stickstage.protocol import columns as c
from stickstage.protocol import limits
from stickstage.protocol.scene.values import Depth, Point, Position, Seconds
from stickstage.protocol.world import World
from stickstage.services.action_runner import tuning
from stickstage.services.action_runner.actions import needs
from stickstage.services.action_runner.actions.arguments import Named, Target, TargetDepth, name_in
from stickstage.services.action_runner.actions.base import Action, ActionContext
from stickstage.services.action_runner.actions.going import approaching, jumping, travel
from stickstage.services.action_runner.actions.going.travel import Pace, Travel
from stickstage.services.action_runner.actions.needs import Needs
from stickstage.services.action_runner.actions.outcomes import Done, Failed, Outcome, Running
from stickstage.services.action_runner.state import styles
from stickstage.services.action_runner.state.creatures import creature_of
from stickstage.services.action_runner.state.locations import top_of_part

Speed = Annotated[float, Meta(ge=0.05, le=tuning.FASTEST_M_S, description="in metres a second")]
StyleChoice = Annotated[str | None, Meta(description="A way of walking, such as sneak, or a style file")]


class _OnFoot(Action):
    needs_legs: ClassVar[bool] = True
    needs: ClassVar[Needs] = ("legs",)

    def stop(self, ctx: ActionContext) -> None:
        travel.halt(ctx)


class InStyle(_OnFoot):
    """An action with a `style` argument, in which the actor walks for as long as the action runs."""

    def go(self, ctx: ActionContext) -> Outcome:
        """Takes the place of `step`."""
        raise NotImplementedError

    def step(self, ctx: ActionContext) -> Outcome:
        styles.begin(ctx.board, ctx.row, self._style())
        return self.go(ctx)

    def stop(self, ctx: ActionContext) -> None:
        super().stop(ctx)
        styles.end(ctx.board, ctx.row)

    def check(self, world: World, name: str) -> None:
        if style := self._style():
            styles.style_named(world, style)

    def check_body(self, world: World, actor: str, name: str) -> None:
        super().check_body(world, actor, name)
        if self._style() and (creature := creature_of(world, actor)):
            raise needs.unable(creature.skeleton, actor, "has no styles of walking; its `speed` chooses its gait")

    def _style(self) -> str | None:
        return getattr(self, "style", None)


class WalkTo(InStyle):
    """Walks to a place, or up to an actor or a prop, with any leaps that the way needs. It keeps its
    depth for a place, and goes to that of an actor or a prop, unless it is given a `depth`.
    """

    target: Target
    speed: Speed | None = None
    depth: TargetDepth = None
    style: StyleChoice = None
    usual_m_s: ClassVar[float] = tuning.WALK_M_S

    def go(self, ctx: ActionContext) -> Outcome:
        pace, other = Pace.of(ctx, self.speed, self.usual_m_s, self.runs), next(self.names(), None)
        if other and (top := top_of_part(ctx.world, other)):
            outcome = ctx.ensure(Travel(pace, *top, depth=ctx.depth_of(self.target, self.depth), towards=other))
        elif other:
            outcome = approaching.approach(ctx, pace, other, tuning.TALKING_DISTANCE, depth=self.depth)
        else:
            outcome = self._to_place(ctx, pace, *ctx.place_of(self.target))
        if outcome:
            return outcome
        ctx.emit("arrived", **({"other": other} if other else {}))
        return Done()

    def _to_place(self, ctx: ActionContext, pace: Pace, x: float, y: float | None) -> Running | Failed | None:
        """Returns None once it is there: at rest, or at a run for a jump that follows."""
        if pace.run and jumping.has_sprung(ctx, x):
            return None
        outcome = ctx.ensure(Travel(pace, x, y, depth=self.depth))
        return (pace.run and isinstance(outcome, Running) and jumping.lead_into_jump(ctx, x)) or outcome


class RunTo(WalkTo):
    """As walk_to, at a run."""

    usual_m_s: ClassVar[float] = tuning.RUN_M_S
    runs: ClassVar[bool] = True


class Chase(InStyle):
    """Runs after someone until it is within touch, or for `duration`."""

    target: Named | str
    duration: Seconds | None = None
    speed: Speed | None = None
    style: StyleChoice = None
    runs: ClassVar[bool] = True

    def go(self, ctx: ActionContext) -> Outcome:
        name = name_in(self.target)
        if approaching.is_within(ctx, name, tuning.CONTACT_DISTANCE + tuning.CONTACT_SLACK):
            ctx.emit("arrived", other=name)
            return Done()
        left = ctx.time_left(tuning.CHASE_PATIENCE_S if self.duration is None else self.duration)
        if not left:
            return Failed("too_slow", f"{name} has got away") if self.duration is None else Done()
        pace = Pace.of(ctx, self.speed, tuning.RUN_M_S, run=True)
        outcome = approaching.approach(ctx, pace, name, tuning.CONTACT_DISTANCE, lead_s=tuning.CHASE_LEAD_S)
        if isinstance(outcome, Failed):
            return outcome
        soonest = min(left, tuning.REAIM_S / 3, (outcome and outcome.seconds) or left)
        return Running(soonest, listens=bool(outcome and outcome.listens))


class Wander(InStyle):
    """Strolls about between two values of x, with pauses, for `duration`: at a `depth`, or between two. Without
    one it keeps its own, unless there is a crowd, which spreads out behind that.
    """

    between: Position
    duration: Seconds = tuning.WANDER_S
    speed: Speed | None = None
    depth: Depth | tuple[Depth, Depth] | None = None
    style: StyleChoice = None

    class Memory(Struct):
        strolls: int = 0  # that have ended
        pause_until: float = 0.0  # in the task's seconds
        end: tuple[float, float] | None = None  # the x and the depth of this stroll's
        depths: tuple[float, float] | None = None  # the least and the greatest at which strolls end
        is_crowded: bool = False

    def least_seconds(self) -> float:
        return self.duration

    def go(self, ctx: ActionContext) -> Outcome:
        memory, left = ctx.memory(self.Memory), ctx.time_left(self.duration)
        if not left:
            return Done()
        if pause := ctx.time_left(memory.pause_until):
            return Running(min(pause, left))
        dice = np.random.default_rng([int(ctx[c.SEED] * 2**48), ctx.task.id, memory.strolls])
        share, pause = dice.uniform(0.1, 1), dice.uniform(*tuning.WANDER_PAUSE_S)
        memory.depths = memory.depths or self._survey(ctx)
        low, high = sorted(self.between)
        if memory.end is None and memory.is_crowded:
            memory.end = _roomiest(ctx, dice, (low, high), memory.depths)
        elif memory.end is None:
            # Always into the far half, so that every stroll is worth watching.
            middle = (low + high) / 2
            x = middle + share * ((low if ctx.root[0] > middle else high) - middle)
            memory.end = x, dice.uniform(*memory.depths)
        pace, (x, depth) = Pace.of(ctx, self.speed, tuning.STROLL_M_S), memory.end
        outcome = ctx.ensure(Travel(pace, x, depth=depth, aim=Aim.IDLE))
        if isinstance(outcome, Running):
            return replace(outcome, seconds=left)
        travel.halt(ctx)
        ctx.goal(Travel).forget()
        memory.strolls, memory.pause_until, memory.end = memory.strolls + 1, ctx.elapsed + pause, None
        return Running(min(pause, left))

    def _survey(self, ctx: ActionContext) -> tuple[float, float]:
        """Notes whether its strip is crowded. Returns the depths that it was given, or else those that it needs."""
        given = self.depth if isinstance(self.depth, tuple) else (ctx.depth if self.depth is None else self.depth,)
        (low, high), x, depths = sorted(self.between), ctx.board[c.ROOT][:, 0], ctx.board[c.DEPTH]
        is_in_reach = is_near(depths, depths.clip(min(*given, ctx.depth), max(*given, ctx.depth)))
        spread = crowd_depth(int(((low <= x) & (x <= high) & is_in_reach).sum()), high - low)
        ctx.memory(self.Memory).is_crowded = spread > 0
        return min(given), min(max(given) + (spread if self.depth is None else 0), limits.FURTHEST_DEPTH_M)


def _roomiest(ctx: ActionContext, dice: np.random.Generator, strip: Point, depths: Point) -> tuple[float, float]:
    """The x and the depth, of a few that are a short stroll away, that is furthest from where others are going."""
    board, count = ctx.board, tuning.PLACES_TRIED
    x = np.clip(ctx.root[0], *strip) + dice.uniform(*tuning.MINGLING_M, count) * dice.choice((-1, 1), count)
    x = np.clip(2 * x.clip(*strip) - x, *strip)  # what is beyond an end is folded back
    depth, is_going = dice.uniform(*depths, count), board[c.GOAL_SPEED] > 0
    their_x = np.where(is_going, board[c.GOAL][:, 0], board[c.ROOT][:, 0])
    their_depth = np.where(is_going, board[c.GOAL_DEPTH], board[c.DEPTH])
    best = np.hypot(x[:, None] - their_x, depth[:, None] - their_depth).min(axis=1).argmax()
    return float(x[best]), float(depth[best])
