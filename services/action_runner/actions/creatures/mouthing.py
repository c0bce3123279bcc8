"""Taking, putting down, carrying and eating a prop with the mouth."""

import math

import numpy as np
from msgspec import Struct

from stickstage.kinematics.body.bites import bite_on
from stickstage.kinematics.skeleton import Joint
from stickstage.protocol import columns as c
from stickstage.protocol.codec import Floats
from stickstage.protocol.errors import InputError
from stickstage.protocol.records.acting import PROP_ORDERS, ClipSource
from stickstage.protocol.records.mounts import MOUTHS
from stickstage.protocol.scene import Point
from stickstage.protocol.tables import PROPS
from stickstage.protocol.world import World
from stickstage.services.action_runner import tuning
from stickstage.services.action_runner.actions import needs
from stickstage.services.action_runner.actions.arguments import Named, name_in
from stickstage.services.action_runner.actions.base import ActionContext
from stickstage.services.action_runner.actions.contact import handling
from stickstage.services.action_runner.actions.contact.aiming import Aimed
from stickstage.services.action_runner.actions.contact.positioning import StepUpTo
from stickstage.services.action_runner.actions.going import approaching
from stickstage.services.action_runner.actions.going.moving import WalkTo
from stickstage.services.action_runner.actions.going.travel import Pace
from stickstage.services.action_runner.actions.going.turning import way_to
from stickstage.services.action_runner.actions.handling import carrying, eating, loads
from stickstage.services.action_runner.actions.outcomes import Done, Failed, Outcome, Running
from stickstage.services.action_runner.state import hands, prop_orders
from stickstage.services.action_runner.state.creatures import Creature, creature_of, creatures_layouts
from stickstage.services.action_runner.state.layers import source_for
from stickstage.services.action_runner.state.locations import locate, pose_of

HEAVIEST = 1.0  # in its own weights
WIDEST = 1.0  # in its heights, for a prop's shorter side
EASY_REACH, LEAST_AHEAD = 0.85, 0.55  # of its neck's reach: from its shoulders to a point, and the level part of that
MEETS_WITHIN = 0.06  # of its height, from the mouth to its aim
ROLLING_M_S = 0.15  # it runs after a prop that is faster, until that stops


def creature_in(ctx: ActionContext) -> Creature:
    """The performer, of an action that only creatures do."""
    assert ctx.creature is not None
    return ctx.creature


def mouth_clip(ctx: ActionContext, actor: str, name: str) -> ClipSource:
    return source_for(ctx.world, actor, ClipSource(name=name))


def best_gap(creature: Creature, above: Floats | float) -> Floats:
    """The level metres from its root to a point so far above the ground, at which its mouth gets there with ease."""
    _, up, ahead = creature.shoulders
    level = np.maximum((EASY_REACH * creature.neck_reach) ** 2 - (above - up) ** 2, 0.0) ** 0.5
    gap: Floats = ahead + np.maximum(level, LEAST_AHEAD * creature.neck_reach)
    return gap


def cannot_take(ctx: ActionContext, actor: str, name: str) -> Failed | None:
    """Fails if that actor, a creature or a person, has no room or strength for the prop."""
    creature, prop = creature_of(ctx.world, actor), ctx.world.records(PROPS)[name]
    if creature is None:
        return handling.full_hands(ctx, actor, prop)
    if prop_orders.held_by(ctx.board, actor):
        return Failed("hands_full", f"{actor} has its mouth full")
    if min(prop.size) > WIDEST * creature.height:
        return Failed("unsuitable", f"{name} is too big for {actor}'s mouth; give it a smaller size")
    if prop.mass > (most := HEAVIEST * creature.kilograms):
        return Failed("too_heavy", f"{name} weighs {prop.mass:.3g} kg, and {actor} can lift {most:.3g}")
    return None


def check_held_by(world: World) -> None:
    """Raises InputError for a prop that a scene puts in the mouth of a creature that has none, or has it full."""
    creatures, full = creatures_layouts(world), set[str]()
    for name, prop in world.records(PROPS).items() if creatures else ():
        if prop.held_by not in creatures or name in world.records(PROP_ORDERS):
            continue
        holder, path = str(prop.held_by), ("props", name, "held_by")
        try:
            needs.require(world, holder, ("hand",) if prop.hand else ("hand or jaw",), f"hold {name} in")
        except needs.Unable as error:
            raise InputError(str(error), path) from None
        if holder in full:
            raise InputError(f"{holder} holds a prop in its mouth, which has room for only one", path)
        full.add(holder)


def short_by(ctx: ActionContext, actor: str, point: Floats, depth: float) -> float:
    """The metres from a creature's mouth to a point. It is infinite for one that is aiming at nothing."""
    mouth = ctx.board.get(MOUTHS, actor)
    return math.dist(mouth, (*point, -depth)) if mouth else math.inf


def bite_of(ctx: ActionContext, name: str, way: float) -> Floats:
    """The point of a prop, as it now lies, at which a mouth that faces that way takes it."""
    x, y, _, _ = pose_of(ctx.world, name)
    bite: Floats = np.array([x, y]) + bite_on(ctx.world.records(PROPS)[name], way)
    return bite


def get_within_reach(ctx: ActionContext, action: Aimed) -> Running | Failed | None:
    """Returns None once the creature stands where its mouth gets to the action's aim."""
    creature, (x, y), depth = creature_in(ctx), action.aim(ctx).tolist(), action.aim_depth(ctx)
    owner = next(action.names(), "")
    _, floor = approaching.footing_of(ctx, owner, (x, y), depth)
    gap = float(best_gap(creature, y - floor if math.isfinite(floor) else 0.0))
    return ctx.ensure(StepUpTo(x, y, gap / creature.height, False, depth, owner))


def misses(ctx: ActionContext, action: Aimed) -> bool:
    return short_by(ctx, ctx.task.actor, action.aim(ctx), action.aim_depth(ctx)) > MEETS_WITHIN * ctx[c.HEIGHT]


class TakeInMouth(handling.PickUp):
    def get_ready(self, ctx: ActionContext) -> Outcome | None:
        name = name_in(self.target)
        order = prop_orders.order_of(ctx.board, name)
        if order.holder == ctx.task.actor:
            return Done()
        if failure := loads.out_of_play(ctx, name) or cannot_take(ctx, ctx.task.actor, name):
            return failure
        if order.free and abs(locate(ctx.world, name).speed) > ROLLING_M_S:
            return self._run_after(ctx, name)
        return None if self._reaches_as_it_is(ctx) else get_within_reach(ctx, self)

    def source(self, ctx: ActionContext) -> ClipSource:
        return mouth_clip(ctx, ctx.task.actor, "take")

    def choose_hand(self, ctx: ActionContext) -> int:
        return hands.RIGHT

    def aim(self, ctx: ActionContext) -> Floats:
        name = name_in(self.target)
        way = ctx.goal(StepUpTo).memory(StepUpTo.Memory).way or way_to(ctx, pose_of(ctx.world, name)[0])
        return bite_of(ctx, name, way)

    def misses(self, ctx: ActionContext, ends: object = None) -> bool:
        return misses(ctx, self)

    def _run_after(self, ctx: ActionContext, name: str) -> Outcome:
        pace = Pace.of(ctx, None, tuning.RUN_M_S, run=True)
        outcome = approaching.approach(ctx, pace, name, tuning.TALKING_DISTANCE)
        return outcome if isinstance(outcome, Failed) else Running(tuning.REAIM_S / 2)

    def _reaches_as_it_is(self, ctx: ActionContext) -> bool:
        """Whether one who sits, lies or perches has the prop before its nose."""
        creature, (x, y) = creature_in(ctx), self.aim(ctx)
        is_staying = ctx[c.POSED] or ctx[c.MOTION] == c.Motion.POSED
        neck_x, neck_y = ctx.board[c.JOINTS][ctx.row, Joint.NECK]
        distance = math.hypot(x - neck_x, y - neck_y, self.aim_depth(ctx) - ctx.depth)
        return bool(is_staying and (x - neck_x) * ctx.side > 0 and distance < creature.neck_reach)


class Release(handling.Drop):
    """Without `on`, it dips its head and opens its mouth."""

    def get_ready(self, ctx: ActionContext) -> Outcome | None:
        if not self.on:
            return None
        ctx.memory(self.Memory).spot = None
        return get_within_reach(ctx, self)

    def source(self, ctx: ActionContext) -> ClipSource:
        return mouth_clip(ctx, ctx.task.actor, "take" if self.on else "release")

    def aim(self, ctx: ActionContext) -> Floats:
        if not self.on:
            return np.array(ctx.root)
        way = ctx.goal(StepUpTo).memory(StepUpTo.Memory).way or ctx.side
        bite: Floats = self.place(ctx) + bite_on(ctx.world.records(PROPS)[self.held(ctx)], way)
        return bite

    def take_effect(self, ctx: ActionContext) -> Failed | None:
        if self.on:
            return super().take_effect(ctx)
        prop_orders.set_free(ctx.board, self.held(ctx))
        ctx.emit("dropped", other=self.held(ctx))
        return None

    def misses(self, ctx: ActionContext, ends: object = None) -> bool:
        return misses(ctx, self)


class CarryInMouth(carrying.Carry):
    class Memory(Struct):
        way: float = 0.0  # that it set out

    def step(self, ctx: ActionContext) -> Outcome:
        load = Named(name_in(self.target))
        if self.to == load:
            return Failed("unreachable", f"{load.actor} cannot be carried to itself")
        if outcome := ctx.do("lift", handling.PickUp(load)):
            return outcome
        if self.to is None:
            return Done()
        # A place is where the prop is to lie, so the root stops short of it.
        to = self.to if isinstance(self.to, Named | str) else self._short_of(ctx, *ctx.place_of(self.to))
        return ctx.do("bring", WalkTo(to, depth=self.depth)) or ctx.do("deliver", carrying.Drop(target=load)) or Done()

    def _short_of(self, ctx: ActionContext, x: float, y: float | None) -> float | Point:
        memory = ctx.memory(self.Memory)
        memory.way = memory.way or way_to(ctx, x)
        x -= memory.way * float(creature_in(ctx).mouth[2])
        return x if y is None else (x, y)


class Chew(eating.Eat):
    def bring_to_mouth(self, ctx: ActionContext, food: str, bite_s: float) -> None:
        """It is there already."""
