"""`lean_on`: an actor stands beside a prop, facing the viewer, and rests a hand on it."""

from typing import ClassVar

import numpy as np
from msgspec import Struct

from stickstage.kinematics.steering.inputs import Aim
from stickstage.protocol import columns as c
from stickstage.protocol.codec import Floats
from stickstage.protocol.records.acting import FOR_EVER, ClipSource, Layer
from stickstage.protocol.scene.values import Point, Seconds
from stickstage.protocol.tables import PROPS
from stickstage.services.action_runner.actions.arguments import Named, name_in
from stickstage.services.action_runner.actions.base import Action, ActionContext, StandUp
from stickstage.services.action_runner.actions.going.travel import Pace, Travel
from stickstage.services.action_runner.actions.outcomes import Done, Failed, Outcome, Running
from stickstage.services.action_runner.actions.props import strokes
from stickstage.services.action_runner.actions.props.standing import clear_depth, floor_under
from stickstage.services.action_runner.state import hands, prop_orders
from stickstage.services.action_runner.state.layers import clip_of
from stickstage.services.action_runner.state.locations import locate, whole_of

CLIP = ClipSource(name="lean_on")

# In the actor's heights.
LOWEST, HIGHEST_LIKED, HIGHEST = 0.22, 0.78, 1.02  # for its hand, above its feet
NEAR_THE_EDGE = 0.1  # a place that is further in than this is not leant on, since the body would be in the prop
SHOULDER = (0.2, 0.79)  # as it leans: towards the prop from its feet, and up
REACH = 0.27  # from there to the wrist, with the elbow nearly straight
LEAST_GAP = 0.2  # from its feet to the prop
WRIST = 0.018  # from the surface that the palm is on
ONTO_A_TOP = 0.02
LEVEL = 0.02  # points within this of each other are as high


class LeanOn(Action):
    """Goes and leans on a prop with a hand, for `duration` or until told to stand or walk. It is done once it leans."""

    target: Named | str
    duration: Seconds | None = None
    name_fields: ClassVar[dict[str, str]] = {"target": "prop"}
    needs_legs: ClassVar[bool] = True
    stands_first: ClassVar[bool] = False

    class Memory(Struct):
        way: float = 0.0  # along x, from the actor to the prop
        wrist: Point | None = None
        stand: Point = (0.0, 0.0)  # its x and its depth
        began: int | None = None  # the tick at which the clip did

    def least_seconds(self) -> float:
        return self.duration or 0.0

    def step(self, ctx: ActionContext) -> Outcome:
        memory, name = ctx.memory(self.Memory), name_in(self.target)
        if memory.began is None:
            if outcome := ctx.ensure(StandUp()) or self._plan(ctx, name):
                return outcome
            x, depth = memory.stand
            if outcome := ctx.ensure(Travel(Pace.of(ctx), x, floor_under(ctx, name, x), 0.0, depth, name, Aim.EXACT)):
                return outcome
            # As it faces the viewer, its right hand is towards the left of the picture.
            ctx.layers.play(Layer.BODY, CLIP, cycles=FOR_EVER, swap=memory.way > 0)
            ctx.layers.aim(Layer.BODY, np.array(memory.wrist), ctx.depth)
            memory.began = ctx.world.tick
        seconds = clip_of(ctx.world, CLIP).cycle[0] + (self.duration or 0.0)
        if ticks := max(memory.began + round(seconds * c.TICK_RATE) - ctx.world.tick, 0):
            return Running(ticks / c.TICK_RATE)
        return Done() if self.duration is None else ctx.ensure(StandUp()) or Done()

    def stop(self, ctx: ActionContext) -> None:
        ctx.forget()

    def _plan(self, ctx: ActionContext, name: str) -> Failed | None:
        """Chooses the nearer side, unless the hand for that one is full or there is nowhere to stand."""
        memory, whole = ctx.memory(self.Memory), whole_of(ctx.world, name)
        prop, order = ctx.world.records(PROPS)[whole], prop_orders.order_of(ctx.board, whole)
        hindrances = {"hidden": order.hidden, "on the screen": prop.screen, "held": order.holder}
        if why := next(filter(hindrances.get, hindrances), None):
            return Failed("unreachable", f"{name} is {why}")
        if memory.wrist is not None:
            return None
        nearer = 1.0 if locate(ctx.world, name).base[0] >= ctx.root[0] else -1.0
        ways = [way for way in (nearer, -nearer) if int(way < 0) in hands.empty(ctx.board, ctx.task.actor)]
        if not ways:
            return Failed("hands_full", f"{ctx.task.actor} has no hand to spare")
        ink, height = strokes.ink_of(ctx.board, name), ctx[c.HEIGHT]
        for way in ways if len(ink) else ():
            edge = way * float((way * ink[:, 0]).min())
            floor = floor_under(ctx, name, edge - way * LEAST_GAP * height)
            if floor is not None and (found := _lean((ink - (0.0, floor)) * (way, 1) / height)):
                (across, up), feet = found
                memory.way, memory.wrist, x = way, (way * across * height, floor + up * height), way * feet * height
                memory.stand = x, clear_depth(ctx, name, x)
                return None
        return Failed("unreachable", f"no part of {name} is at a height for {ctx.task.actor} to lean on")


def _lean(ink: Floats) -> tuple[Point, float] | None:
    """In heights: where the wrist goes, and the x of the feet, for one who stands to the left of those points."""
    x, y = ink.T
    usable = (y > LOWEST) & (y < HIGHEST_LIKED)
    usable = (
        usable
        if usable.any()
        else (y >= HIGHEST_LIKED) & (y < min(y[y > LOWEST].min(initial=HIGHEST) + LEVEL, HIGHEST))
    )
    if not usable.any():
        return None
    usable &= x < x[usable].min() + NEAR_THE_EDGE
    up = y[usable].max()
    across = x[usable & (y > up - LEVEL)].min()
    above = (y > up) & (y < up + 4 * LEVEL) & (x < across + 2 * ONTO_A_TOP)
    wrist = (across - WRIST, up - LEVEL / 2) if above.any() else (across + ONTO_A_TOP, up + WRIST)
    spread = np.sqrt(max(REACH**2 - (wrist[1] - SHOULDER[1]) ** 2, 0.0))
    in_the_way = x[(y < HIGHEST)].min()
    return (float(wrist[0]), float(wrist[1])), float(min(wrist[0] - spread - SHOULDER[0], in_the_way - LEAST_GAP))
