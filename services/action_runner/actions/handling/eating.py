"""Eating, a bite at a time."""

from typing import Annotated, ClassVar

from msgspec import Meta, Struct

from stickstage.formats.scene.props.provisions import MOST_BITES
from stickstage.protocol.columns import TICK_RATE
from stickstage.protocol.records.acting import ClipSource, Layer
from stickstage.protocol.records.holds import PORTIONS, AtMouth
from stickstage.services.action_runner.actions.arguments import Named
from stickstage.services.action_runner.actions.base import Action, ActionContext
from stickstage.services.action_runner.actions.handling import fetching, loads, tuning
from stickstage.services.action_runner.actions.needs import Needs
from stickstage.services.action_runner.actions.outcomes import (
    NEXT_TICK,
    Done,
    Failed,
    Outcome,
    Running,
    done_in,
    in_whole_ticks,
)
from stickstage.services.action_runner.state import holds, prop_orders
from stickstage.services.action_runner.state.layers import clip_of, source_for


class Eat(Action):
    """Eats the food that it holds, or fetches the `target` first: all of it, or so many `bites`."""

    target: Named | str | None = None
    bites: Annotated[int, Meta(ge=1, le=MOST_BITES)] | None = None
    needs_legs: ClassVar[bool] = True
    stands_first: ClassVar[bool] = False
    name_fields: ClassVar[dict[str, str]] = {"target": "prop"}
    moves_props: ClassVar[bool] = True
    needs: ClassVar[Needs] = ("hand or jaw",)

    class Memory(Struct):
        food: str = ""
        layer: Layer | None = None
        to_bite: int | None = None  # how many are still to be taken
        cycle: int = 0  # of the clip's loop, in which the next bite is

    def source(self, ctx: ActionContext) -> ClipSource:
        return source_for(ctx.world, ctx.task.actor, ClipSource(name="eat"))

    def takes_legs(self, ctx: ActionContext) -> bool:
        return fetching.must_fetch(ctx, self.target) and not ctx.memory(self.Memory).food

    def step(self, ctx: ActionContext) -> Outcome:
        memory, clip = ctx.memory(self.Memory), clip_of(ctx.world, self.source(ctx))
        if memory.layer is None:
            return Done() if memory.to_bite == 0 else self._begin(ctx) or NEXT_TICK
        if not memory.to_bite:
            return done_in(ctx.layers.seconds_left(memory.layer))
        if prop_orders.order_of(ctx.board, memory.food).holder != ctx.task.actor:
            return Failed("not_holding", f"{ctx.task.actor} is no longer holding {memory.food}")
        first, last = clip.cycle
        to_wait = in_whole_ticks(clip.moment + memory.cycle * (last - first) - ctx.layers.played(memory.layer))
        if to_wait > tuning.TO_MOUTH_S[0]:
            return Running(to_wait - tuning.TO_MOUTH_S[0])
        if to_wait:
            self.bring_to_mouth(ctx, memory.food, to_wait)
            return Running(to_wait)
        self._bite(ctx, memory.food)
        memory.to_bite, memory.cycle = memory.to_bite - 1, memory.cycle + 1
        return NEXT_TICK

    def stop(self, ctx: ActionContext) -> None:
        memory = ctx.memory(self.Memory)
        if memory.layer is not None:
            ctx.layers.stop(memory.layer)
            holds.let_go(ctx.board, ctx.task.actor, memory.food)
        memory.layer, ctx.task.children = None, {}

    def _begin(self, ctx: ActionContext) -> Running | Failed | None:
        """Returns None once the food is in hand, and the clip has begun."""
        memory = ctx.memory(self.Memory)
        food = fetching.in_hand(ctx, self.target, "eat", lambda provision: provision.bites > 0)
        if not isinstance(food, str):
            return food
        memory.food, memory.cycle, left = food, 0, _bites_left(ctx, food)
        memory.to_bite = min(memory.to_bite or self.bites or left, left)
        memory.layer = ctx.layers.free_for_gesture()
        swap = not prop_orders.order_of(ctx.board, food).hand
        ctx.layers.play(memory.layer, self.source(ctx), cycles=memory.to_bite, swap=swap)
        return None

    def bring_to_mouth(self, ctx: ActionContext, food: str, bite_s: float) -> None:
        """The mouth meets the middle of what the next bite takes."""
        prop, hand = loads.prop_named(ctx, food), prop_orders.order_of(ctx.board, food).hand
        share = (_bites_left(ctx, food) - 0.5) / fetching.provision(ctx, prop).bites
        if hand not in holds.of(ctx.board, ctx.task.actor):
            handhold, arriving = AtMouth(food, (share - 0.5) * prop.size[1]), (0.0, bite_s - tuning.TO_MOUTH_S[1])
            holds.take(ctx.board, ctx.task.actor, hand, handhold, arriving, bite_s + 1 / TICK_RATE)

    def _bite(self, ctx: ActionContext, food: str) -> None:
        """With the last, the prop is gone."""
        left = _bites_left(ctx, food) - 1
        ctx.board.put(PORTIONS, food, left / fetching.provision(ctx, loads.prop_named(ctx, food)).bites)
        if not left:
            holds.let_go(ctx.board, ctx.task.actor, food)
            prop_orders.use_up(ctx.board, food)


def _bites_left(ctx: ActionContext, food: str) -> int:
    share, bites = ctx.board.get(PORTIONS, food), fetching.provision(ctx, loads.prop_named(ctx, food)).bites
    return bites if share is None else round(share * bites)
