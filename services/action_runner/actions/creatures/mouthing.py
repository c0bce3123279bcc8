"""Taking, putting down, carrying and eating a prop with the mouth."""

import math

import numpy as np
from msgspec import Struct

from stickstage.kinematics.body.bites import bite_on
from stickstage.kinematics.skeleton import Joint
from stickstage.kinematics.steering.inputs import Aim
from stickstage.protocol import columns as c
from stickstage.protocol.codec import Floats
from stickstage.protocol.errors import InputError
from stickstage.protocol.records.acting import AIM_DEPTH, PROP_ORDERS, ClipSource, Layer
from stickstage.protocol.records.mounts import MOUTHS
from stickstage.protocol.scene.values import Point
from stickstage.protocol.tables import PROP_STATES, PROPS
from stickstage.protocol.world import World
from stickstage.services.action_runner import tuning
from stickstage.services.action_runner.actions import needs
from stickstage.services.action_runner.actions.arguments import Named, name_in
from stickstage.services.action_runner.actions.base import ActionContext, StandUp
from stickstage.services.action_runner.actions.contact import handling
from stickstage.services.action_runner.actions.contact.aiming import Aimed
from stickstage.services.action_runner.actions.contact.positioning import StepUpTo
from stickstage.services.action_runner.actions.going import approaching, travel
from stickstage.services.action_runner.actions.going.moving import WalkTo
from stickstage.services.action_runner.actions.going.travel import Pace, Travel
from stickstage.services.action_runner.actions.going.turning import turn_to, way_to
from stickstage.services.action_runner.actions.handling import carrying, eating, loads
from stickstage.services.action_runner.actions.outcomes import NEXT_TICK, Done, Failed, Outcome, Running
from stickstage.services.action_runner.state import hands, prop_orders
from stickstage.services.action_runner.state.creatures import Creature, creature_of, creatures_layouts
from stickstage.services.action_runner.state.layers import source_for
from stickstage.services.action_runner.state.locations import locate, pose_of, prop_rows

HEAVIEST = 1.0  # in its own weights
WIDEST = 1.0  # in its heights, for a prop's shorter side
EASY_REACH, LEAST_AHEAD = 0.85, 0.55  # of its neck's reach: from its shoulders to a point, and the level part of that
MEETS_WITHIN = 0.06  # of its height, from the mouth to its aim
FORESEES_S = 0.035  # the jaws close so long before a prop would bounce off them
CLOSING_S = 0.08

# Running down a prop that is faster than the first of these.
ROLLING_M_S = 0.1
CLOSES_IN_S = 0.6  # it goes faster than the prop by what would make up its lag in this time
LEAD_S = 1.0  # it makes for where the prop will be by then, so that it does not brake
SNAPS_IN_S = 0.3
FACES = 0.8  # the least sine of its yaw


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


def closes_on(ctx: ActionContext, name: str) -> bool:
    """Takes a prop that physics has, if the mouth is at it or is about to be. Returns whether it has."""
    order, state = prop_orders.order_of(ctx.board, name), ctx.world.record(PROP_STATES)[prop_rows(ctx.world)[name]]
    closing = math.dist(state[3:5], ctx.board[c.JOINT_VELOCITY][ctx.row, Joint.HEAD])
    near = min(ctx.world.records(PROPS)[name].size) / 2 + closing * FORESEES_S + MEETS_WITHIN * ctx[c.HEIGHT]
    if not order.free or short_by(ctx, ctx.task.actor, state[:2], order.depth_at(ctx.world.tick)) > near:
        return False
    travel.halt(ctx)
    prop_orders.hand_over(ctx.board, name, ctx.task.actor, hands.RIGHT, CLOSING_S)
    ctx.emit("picked_up", other=name)
    return True


def follow_through(ctx: ActionContext, layer: Layer) -> Outcome:
    """Lets a clip that has closed on a prop run out. Its aim goes along with a body that has yet to stop."""
    if not ctx.layers.seconds_left(layer):
        return Done()
    step = ctx.board[c.JOINT_VELOCITY][ctx.row, Joint.HIP, 0] / c.TICK_RATE
    depth = ctx[c.DEPTH] + float(ctx.board[AIM_DEPTH][ctx.row, layer])
    ctx.layers.aim(layer, ctx.layers[layer].aim[0] + np.array([step, 0.0]), depth)
    return NEXT_TICK


def _within_easy_reach(ctx: ActionContext, point: Floats, way: float) -> Floats:
    """The nearest aim to a point for which a running creature need neither lunge nor reach under its chest."""
    creature, (x, y) = creature_in(ctx), ctx.root
    x += ctx.board[c.JOINT_VELOCITY][ctx.row, Joint.HIP, 0] / c.TICK_RATE
    gap = float(best_gap(creature, point[1] - y))
    return np.array([x + way * np.clip(way * (point[0] - x), gap - creature.neck_reach / 4, gap), point[1]])


def _keep_pace(ctx: ActionContext, name: str, way: float, lag: float, receding: float) -> Failed | None:
    """Makes for where it will have a moving prop before its mouth. `lag` is how far it now is from that."""
    there, run = locate(ctx.world, name), Pace.of(ctx, None, tuning.RUN_M_S, run=True).m_s
    m_s = round(min(receding + lag / CLOSES_IN_S, run), 1)
    footing = approaching.footing_of(ctx, name, (there.base[0], there.base[1] + ctx[c.HEIGHT] / 4), there.depth)
    ahead = receding * LEAD_S - float(best_gap(creature_in(ctx), 0.0))
    if (place := ctx.board.nav_graph(ctx.row, there.depth).beside(footing, way * ahead)) is None:
        outcome: Running | Failed | None = approaching.out_of_reach(ctx, name, name)
    elif m_s <= 0:
        travel.halt(ctx)
        outcome = turn_to(ctx, way)
    else:
        outcome = ctx.ensure(Travel(Pace(m_s, m_s > run / 2), *place, way, there.depth, name, Aim.EXACT))
    return outcome if isinstance(outcome, Failed) else None


class TakeInMouth(handling.PickUp):
    class Memory(Aimed.Memory):
        snatching: Layer | None = None  # on which it snaps at a prop that rolls, while it does

    def step(self, ctx: ActionContext) -> Outcome:
        name, memory = name_in(self.target), ctx.memory(self.Memory)
        order = prop_orders.order_of(ctx.board, name)
        if memory.snatching is not None and order.holder == ctx.task.actor:
            return follow_through(ctx, memory.snatching)
        is_rolling = order.free and abs(locate(ctx.world, name).speed) > ROLLING_M_S
        if memory.layer is None and not memory.has_acted and (is_rolling or memory.snatching is not None):
            return loads.out_of_play(ctx, name) or cannot_take(ctx, ctx.task.actor, name) or self._run_down(ctx, name)
        return super().step(ctx)

    def stop(self, ctx: ActionContext) -> None:
        super().stop(ctx)
        if (memory := ctx.memory(self.Memory)).snatching is not None:
            ctx.layers.stop(memory.snatching)
            memory.snatching = None

    def get_ready(self, ctx: ActionContext) -> Outcome | None:
        name = name_in(self.target)
        if prop_orders.order_of(ctx.board, name).holder == ctx.task.actor:
            return Done()
        if failure := loads.out_of_play(ctx, name) or cannot_take(ctx, ctx.task.actor, name):
            return failure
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

    def _run_down(self, ctx: ActionContext, name: str) -> Outcome:
        """Runs after a prop that flies or rolls, keeps pace with it, and snaps at it until it has it."""
        if not ctx.time_left(tuning.CHASE_PATIENCE_S):
            return Failed("too_slow", f"{name} has got away")
        memory, creature, there = ctx.memory(self.Memory), creature_in(ctx), locate(ctx.world, name)
        if memory.snatching is not None and closes_on(ctx, name):
            return follow_through(ctx, memory.snatching)
        way, above = way_to(ctx, there.base[0]), there.base[1] - ctx.root[1]
        lag, receding = abs(there.base[0] - ctx.root[0]) - float(best_gap(creature, 0.0)), way * there.speed
        if outcome := ctx.ensure(StandUp()) or _keep_pace(ctx, name, way, lag, max(receding, 0.0)):
            return outcome
        is_in_line = abs(there.depth - ctx.depth) < creature.neck_reach / 2 and way * math.sin(ctx[c.YAW]) > FACES
        closing = max(way * (ctx.board[c.JOINT_VELOCITY][ctx.row, Joint.HIP, 0] - there.speed), 0.0)
        is_due = -creature.neck_reach < lag < creature.neck_reach / 2 + closing * SNAPS_IN_S
        is_near = is_in_line and is_due and above < creature.height
        if memory.snatching is not None and not ctx.layers.clip(memory.snatching):
            memory.snatching = None
        if memory.snatching is None and is_near:
            memory.snatching = ctx.layers.free_for_gesture()
            ctx.layers.play(memory.snatching, mouth_clip(ctx, ctx.task.actor, "snatch"), blend_s=SNAPS_IN_S / 2)
        if memory.snatching is not None:
            ctx.layers.aim(memory.snatching, _within_easy_reach(ctx, bite_of(ctx, name, way), way), there.depth)
        return NEXT_TICK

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
