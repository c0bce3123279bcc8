"""Falling down and getting up."""

import math
from typing import ClassVar, Literal

import numpy as np
from msgspec import Struct

from stickstage.kinematics import balance
from stickstage.kinematics.skeleton import Joint
from stickstage.protocol import columns as c
from stickstage.protocol import limits
from stickstage.protocol.bus import SetState
from stickstage.protocol.codec import Floats
from stickstage.protocol.columns import Rise, State
from stickstage.protocol.errors import InputError
from stickstage.protocol.scene.actors import Actor
from stickstage.protocol.tables import CAST
from stickstage.protocol.tasks import TaskStatus
from stickstage.protocol.world import World
from stickstage.services.action_runner import tuning
from stickstage.services.action_runner.actions.base import Action, ActionContext
from stickstage.services.action_runner.actions.needs import ANY_BODY, Needs
from stickstage.services.action_runner.actions.outcomes import UNTIL_SETTLED, Done, Outcome, Running

_PARTS = {"head": c.BodyPart.HEAD, "chest": c.BodyPart.TRUNK, "belly": c.BodyPart.BELLY, "legs": c.BodyPart.LEGS}


class GoLimp(Action):
    """Goes limp, with `push` in m/s added to the whole body. Done when it stands again, or with `stay`, lies still."""

    push: tuple[float, float] = (0.0, 0.0)
    stay: bool = False
    needs: ClassVar[Needs] = ANY_BODY

    class Memory(Struct):
        pushed_at: int | None = None  # a tick

    def check(self, world: World, name: str) -> None:
        _check_push(self.push)

    def step(self, ctx: ActionContext) -> Outcome:
        memory = ctx.memory(self.Memory)
        if memory.pushed_at is not None:
            return Done() if ctx[c.SETTLED] and memory.pushed_at < ctx.world.tick else UNTIL_SETTLED
        memory.pushed_at = ctx.world.tick
        ctx.board.changes.asks.append(SetState(ctx.task.actor, State.RAGDOLL))
        ctx.board.input(c.PUSH)[ctx.row] += self.push
        ctx.board.input(c.BRACE)[ctx.row] -= 1
        ctx[c.RISE] = Rise.NEVER if self.stay else usual_rise(ctx.world.records(CAST)[ctx.task.actor])
        return UNTIL_SETTLED


class Stumble(Action):
    """Tries to survive a `push` in m/s: always up to 1, and never from 5. It may land `on` one part of the body.
    Done when it has caught itself, or if it falls, when it is up.
    """

    push: tuple[float, float] = (0.0, 0.0)
    on: Literal["head", "chest", "belly", "legs"] | None = None
    needs: ClassVar[Needs] = ANY_BODY

    class Memory(Struct):
        pushed_at: int | None = None  # a tick
        fell: bool = False

    def check(self, world: World, name: str) -> None:
        _check_push(self.push)

    def step(self, ctx: ActionContext) -> Outcome:
        memory = ctx.memory(self.Memory)
        if memory.pushed_at is None:
            memory.pushed_at = ctx.world.tick
            ctx.emit("collided", speed=round(math.hypot(*self.push), 3), action=ctx.task.action)
            part = _PARTS[self.on] if self.on else None
            memory.fell = upset(ctx, ctx.row, np.array(self.push), balance.SHOVE, part) is balance.Upset.FALL
            if not memory.fell and _has_broken_into_a_walk(ctx):
                return Done()
        if not memory.fell and (left := ctx.time_left(tuning.STUMBLE_S)):
            return Running(left)
        return Done() if ctx[c.SETTLED] and memory.pushed_at < ctx.world.tick else UNTIL_SETTLED


class Trip(Action):
    """Catches a foot in mid-stride, and falls forward onto its hands. Done when it stands again."""

    needs: ClassVar[Needs] = ("legs",)

    class Memory(Struct):
        tripped_at: int | None = None  # a tick

    def step(self, ctx: ActionContext) -> Outcome:
        memory = ctx.memory(self.Memory)
        if memory.tripped_at is not None:
            return Done() if ctx[c.SETTLED] and memory.tripped_at < ctx.world.tick else UNTIL_SETTLED
        if ctx[c.STATE] != State.ANIMATED:
            return Done()
        memory.tripped_at = ctx.world.tick
        # One who is going too slowly to be carried over its foot lurches forward.
        speed = ctx.side * ctx.board[c.JOINT_VELOCITY][ctx.row, Joint.HIP, 0]
        lurch = ctx.side * max(tuning.TRIP_M_S - speed, 0.0)
        balance.deal(ctx.board.changes, ctx.world, ctx.row, np.array([lurch, 0.0]), balance.Upset.FALL)
        ctx.board.input(c.TRIP)[ctx.row] += 1
        return UNTIL_SETTLED


class Recover(Action):
    """Gets up, once it is on the ground. It does nothing to an actor who is standing."""

    needs: ClassVar[Needs] = ANY_BODY

    def step(self, ctx: ActionContext) -> Outcome:
        if ctx[c.STATE] == State.ANIMATED:
            return Done()
        ctx[c.RISE] = Rise.ON_THE_GROUND
        return UNTIL_SETTLED


def upset(
    ctx: ActionContext, row: int, push: Floats, tolerance: balance.Tolerance, part: c.BodyPart | None = None
) -> balance.Upset:
    """Pushes the actor of that row, who flinches, staggers or falls, and says which."""
    outcome = balance.judge(ctx.world, row, push, tolerance)
    balance.deal(ctx.board.changes, ctx.world, row, push, outcome, part)
    if outcome is balance.Upset.STAGGER:
        speed = round(math.hypot(*push), 3)
        ctx.board.emit("staggered", actor=ctx.world.names[row], speed=speed, action=ctx.task.action)
    return outcome


def _has_broken_into_a_walk(ctx: ActionContext) -> bool:
    """Such an actor is let go on at once, so that it staggers in its stride and does not stop for the push."""
    is_paused = any(task.status is TaskStatus.PAUSED for task in ctx.queues.of(ctx.task.actor))
    return is_paused and bool(ctx.world[c.GOAL_SPEED][ctx.row])


def _check_push(push: tuple[float, float]) -> None:
    if (speed := math.hypot(*push)) > limits.PUSH_M_S:
        raise InputError(f"a push of {speed:.4g} m/s is over the limit of {limits.PUSH_M_S:g} m/s")


def usual_rise(actor: Actor) -> Rise:
    """When the actor gets up from a fall, unless an action says otherwise."""
    return Rise.NEVER if actor.stay_down else Rise.AT_REST
