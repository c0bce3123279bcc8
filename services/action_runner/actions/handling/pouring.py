"""Pouring from a vessel that is held: into a prop, over somebody, or onto the ground."""

import math
from typing import Annotated, ClassVar

import numpy as np
from msgspec import Meta, Struct, structs

from stickstage.kinematics.skeleton import Bone, Joint
from stickstage.protocol import columns as c
from stickstage.protocol.records.acting import ClipSource, Layer
from stickstage.protocol.records.holds import DRIES_S, POURS, TIPPING_S, AtPlace, Pour
from stickstage.protocol.scene.values import Point, Seconds
from stickstage.services.action_runner.actions.arguments import Named, Target, TargetDepth, name_in
from stickstage.services.action_runner.actions.base import Action, ActionContext
from stickstage.services.action_runner.actions.contact.positioning import StepUpTo
from stickstage.services.action_runner.actions.going import travel
from stickstage.services.action_runner.actions.going.turning import turn_to, way_to
from stickstage.services.action_runner.actions.handling import fetching, loads, tuning
from stickstage.services.action_runner.actions.outcomes import NEXT_TICK, Done, Failed, Outcome, Running, done_in
from stickstage.services.action_runner.state import holds, prop_orders
from stickstage.services.action_runner.state.layers import clip_of
from stickstage.services.action_runner.state.locations import pose_of

_CLIP = ClipSource(name="pour")


class _Pouring(Struct):
    vessel: str = ""
    spot: Point | None = None  # on the ground, if it pours there
    way: float = 1.0  # in which the vessel is tipped
    layer: Layer | None = None
    key: str = ""  # in POURS, once the vessel tips
    is_over: bool = False


class PourOut(Action):
    """Tips the vessel that it holds, or fetches that `prop` first, and pours for `duration`: into a prop, over
    someone, or on the ground at a place or before its feet.
    """

    target: Target | None = None
    prop: Named | str | None = None
    duration: Annotated[Seconds, Meta(description="For which the stream runs")] = tuning.POUR_S
    depth: TargetDepth = None
    needs_legs: ClassVar[bool] = True
    stands_first: ClassVar[bool] = False
    name_fields: ClassVar[dict[str, str]] = {"target": "thing", "prop": "prop"}

    def least_seconds(self) -> float:
        return self.duration

    def step(self, ctx: ActionContext) -> Outcome:
        memory = ctx.memory(_Pouring)
        if memory.layer is None:
            if outcome := Done() if memory.is_over else self._get_ready(ctx, memory):
                return outcome
            self._begin(ctx, memory)
        assert memory.layer is not None
        if memory.is_over:
            return done_in(ctx.layers.seconds_left(memory.layer))
        order = prop_orders.order_of(ctx.board, memory.vessel)
        if order.holder != ctx.task.actor:
            return Failed("not_holding", f"{ctx.task.actor} is no longer holding {memory.vessel}")
        pour = self._follow(ctx, memory, order.hand)
        if not memory.key and ctx.world.tick >= pour.since:
            memory.key = _enter(ctx, pour)
        elif memory.key and pour != ctx.board.get(POURS, memory.key):
            ctx.board.put(POURS, memory.key, pour)
        is_flowing = pour.since + TIPPING_S * c.TICK_RATE <= ctx.world.tick + 1
        if is_flowing and holds.short_by(ctx.board, ctx.task.actor, order.hand) > tuning.SPILLS_FROM * ctx[c.HEIGHT]:
            return Failed("unreachable", f"{ctx.task.actor} cannot hold {memory.vessel} over that")
        memory.is_over = ctx.world.tick >= pour.until
        return NEXT_TICK

    def stop(self, ctx: ActionContext) -> None:
        memory = ctx.memory(_Pouring)
        if memory.layer is None:
            travel.halt(ctx)
        else:
            ctx.layers.stop(memory.layer)
            holds.let_go(ctx.board, ctx.task.actor, memory.vessel)
        if (pour := ctx.board.get(POURS, memory.key)) and pour.until > ctx.world.tick:
            ctx.board.put(POURS, memory.key, structs.replace(pour, until=ctx.world.tick))
        ctx.forget()
        ctx.task.memory = _Pouring(is_over=memory.is_over)

    def _get_ready(self, ctx: ActionContext, memory: _Pouring) -> Running | Failed | None:
        """Returns None once the actor has the vessel, and faces what it pours on."""
        vessel = fetching.in_hand(ctx, self.prop, "pour from", lambda provision: provision.spout is not None)
        if not isinstance(vessel, str):
            return vessel
        memory.vessel, name = vessel, next((own for field, own in self.named() if field == "target"), "")
        if name == vessel:
            return Failed("unsuitable", f"{vessel} cannot be poured into itself")
        if name and name not in ctx.world.rows and self._is_unseen(ctx, name):
            return loads.out_of_play(ctx, name)
        if not name and memory.spot is None and (failure := self._choose_spot(ctx, memory)):
            return failure
        x, y = self._landing(ctx, memory)
        if self.target is None or name in prop_orders.held_by(ctx.board, ctx.task.actor):
            memory.way = ctx.side
            return None if ctx.layers.clip(Layer.BODY) else turn_to(ctx, ctx.side)
        across, up = np.divide(self._spout_from_palm(ctx, memory), ctx[c.HEIGHT])
        palm_height = (y - ctx.root[1]) / ctx[c.HEIGHT] + tuning.ABOVE_RIM - up
        gap = float(np.interp(palm_height, *tuning.POUR_GAPS) + abs(across))
        outcome = ctx.ensure(StepUpTo(x, y, gap, memory.spot is None, self._depth(ctx), name))
        memory.way = way_to(ctx, x)
        return outcome

    def _is_unseen(self, ctx: ActionContext, name: str) -> bool:
        return prop_orders.order_of(ctx.board, name).hidden or bool(loads.prop_named(ctx, name).screen)

    def _choose_spot(self, ctx: ActionContext, memory: _Pouring) -> Failed | None:
        ahead = ctx.root[0] + ctx.side * tuning.IDLE_POUR * ctx[c.HEIGHT]
        x, y = (ahead, ctx.root[1] + ctx[c.HEIGHT] / 2) if self.target is None else ctx.place_of(self.target)
        ground = float(ctx.terrain.floor(np.array(x), np.inf if y is None else y))
        if not math.isfinite(ground):
            return Failed("unreachable", f"there is no ground at x = {x:.2f}")
        memory.spot = x, ground
        return None

    def _depth(self, ctx: ActionContext) -> float:
        return ctx.depth_of(self.target, self.depth)

    def _landing(self, ctx: ActionContext, memory: _Pouring) -> Point:
        """The spot on the ground, the top of a head, or the middle of a prop's top."""
        if memory.spot is not None:
            return memory.spot
        assert isinstance(self.target, Named | str)
        name = name_in(self.target)
        if (row := ctx.world.rows.get(name)) is not None:
            x, y = ctx.board[c.JOINTS][row, Joint.HEAD].tolist()
            return x, y + float(ctx.board[c.BONE_RADIUS][row, Bone.HEAD])
        prop, (x, y, _, side) = loads.prop_named(ctx, name), pose_of(ctx.world, name)
        off_handle = -prop.grip[0] * tuning.OFF_HANDLE * (prop.carry == "upright")
        return x + side * off_handle, y + prop.resting_place()[1]

    def _spout_from_palm(self, ctx: ActionContext, memory: _Pouring) -> Point:
        """Once the vessel is tipped."""
        prop = loads.prop_named(ctx, memory.vessel)
        provision = fetching.provision(ctx, prop)
        assert provision.spout is not None
        across, up = np.multiply(provision.spout, prop.size) - prop.grip
        across *= 1 if prop.turns else prop.facing * memory.way
        tip = math.radians(provision.tip)
        return memory.way * float(across * math.cos(tip) + up * math.sin(tip)), float(
            up * math.cos(tip) - across * math.sin(tip)
        )

    def _begin(self, ctx: ActionContext, memory: _Pouring) -> None:
        hand, clip = prop_orders.order_of(ctx.board, memory.vessel).hand, clip_of(ctx.world, _CLIP)
        first, last = clip.cycle
        memory.layer = ctx.layers.free_for_gesture()
        ctx.layers.play(memory.layer, _CLIP, cycles=self.duration / (last - first), swap=not hand)
        anywhere, reaching = AtPlace(memory.vessel, (0.0, 0.0, 0.0)), (tuning.SETTLING_S, clip.moment)
        holds.take(
            ctx.board, ctx.task.actor, hand, anywhere, reaching, first + self.duration + TIPPING_S / 2, TIPPING_S
        )

    def _follow(self, ctx: ActionContext, memory: _Pouring, hand: int) -> Pour:
        """Holds the vessel so that its stream would come down on the target. Returns that pour."""
        assert memory.layer is not None
        (x, y), height, depth = self._landing(ctx, memory), ctx[c.HEIGHT], self._depth(ctx)
        across, up = self._spout_from_palm(ctx, memory)
        lowest = ctx.root[1] + tuning.LOWEST_POUR * height + up
        spout_y = max(y + tuning.ABOVE_RIM * height, min(lowest, y + tuning.LOWEST_POUR * height))
        spout_x = x - memory.way * tuning.STREAM_DRIFT * math.sqrt(spout_y - y)
        palm = spout_x - across, spout_y - up
        holds.move(ctx.board, ctx.task.actor, hand, AtPlace(memory.vessel, (*palm, -depth)))
        ctx.layers.aim(memory.layer, np.array(palm), depth)

        provision = fetching.provision(ctx, loads.prop_named(ctx, memory.vessel))
        flows_at = round(ctx.layers[memory.layer].start[0] + clip_of(ctx.world, _CLIP).cycle[0] * c.TICK_RATE)
        return Pour(
            vessel=memory.vessel,
            angle=-memory.way * math.radians(provision.tip),
            since=flows_at - round(TIPPING_S * c.TICK_RATE),
            until=flows_at + round(self.duration * c.TICK_RATE),
            spout=(spout_x, spout_y),
            landing=(x, y),
            depth=depth,
            color=provision.liquid,
            pools=memory.spot is not None,
        )


def _enter(ctx: ActionContext, pour: Pour) -> str:
    """Adds it to POURS, in place of any that have dried up, and returns its key."""
    for key, old in ctx.board.records(POURS).items():
        if ctx.world.tick > old.until + DRIES_S * c.TICK_RATE:
            ctx.board.put(POURS, key, None)
    key = f"{pour.vessel}/{pour.since}"
    ctx.board.put(POURS, key, pour)
    return key
