"""`draw`: an actor draws a prop, with a pen whose tip follows the stroke."""

import math
from typing import ClassVar

import numpy as np
from msgspec import Struct, structs

from stickstage.kinematics.steering.inputs import Aim
from stickstage.protocol import columns as c
from stickstage.protocol.records.acting import FOR_EVER, ClipSource, Layer
from stickstage.protocol.records.holds import AtPlace
from stickstage.protocol.records.tweens import PEN_OUT_S, PENS, Channel, Entrance, Pen
from stickstage.protocol.scene.props import WhichHand
from stickstage.protocol.scene.values import Point, Seconds
from stickstage.protocol.tables import PROPS
from stickstage.protocol.world import World
from stickstage.services.action_runner.actions.arguments import Named, name_in
from stickstage.services.action_runner.actions.attention import LookAt
from stickstage.services.action_runner.actions.base import Action, ActionContext
from stickstage.services.action_runner.actions.going import travel
from stickstage.services.action_runner.actions.going.travel import Pace, Travel
from stickstage.services.action_runner.actions.going.turning import turn_to
from stickstage.services.action_runner.actions.outcomes import NEXT_TICK, Done, Failed, Outcome, Running, done_in
from stickstage.services.action_runner.actions.props import showing, strokes
from stickstage.services.action_runner.actions.props.easel import Easel
from stickstage.services.action_runner.actions.props.standing import beside, floor_under
from stickstage.services.action_runner.state import graphics, hands, holds, prop_orders, tweens
from stickstage.services.action_runner.state.layers import clip_of
from stickstage.services.action_runner.state.locations import locate

CLIP = ClipSource(name="draw_with_pen")
BY_HAND = 1.8  # how much longer it takes than the effect alone, at the least
PEN_M_S, LONGEST_S = 1.4, 10.0  # a large drawing takes as long as a pen at that speed would, up to so long
FOLLOWS = 0.35  # the share of the way to its place that the palm goes in a tick, so that it does not scribble
STOOPS_AHEAD, STOOP_RATE = 0.3, 0.45  # in heights: the clip's aim from the feet, and its rise in a second at most
LEAST_PACE = 0.2  # of the pen while the feet catch up, unless it has a duration to keep to
PATIENCE_S, HURRIED_PACE = 4.0, 0.7  # once it has lost so long to them, it slows only so much, and lengthens instead
SIDLE_M_S = 1.15  # along a wide drawing
PLANS_EVERY_TICKS = 12
FORESIGHT_S = (0.25, 0.6)  # the feet make for where the pen will be between these times from now


class Draw(Action):
    """Walks up to a prop and draws it with a pen, stepping along it if it is wide. The drawing takes `duration`,
    unless it must wait for the feet. One that is out of reach or on the screen is traced in the air.
    """

    target: Named | str
    duration: Seconds | None = None
    hand: WhichHand | None = None
    synonyms: ClassVar[dict[str, str]] = {"prop": "target"}
    name_fields: ClassVar[dict[str, str]] = {"target": "prop"}
    needs_legs: ClassVar[bool] = True
    moves_props: ClassVar[bool] = True
    takes_parts: ClassVar[bool] = False

    class Memory(Struct):
        left: list[str] | None = None  # the props that are still to be drawn: the target, or a group's members
        share: float = 0.0  # of the first of those
        slowness: float = 1.0  # the time that each takes, over that of the effect alone
        pace: float = 1.0  # of the pen in the last tick, from 0 to 1
        waited_s: float = 0.0  # the time that the pen has lost to the feet
        filled_at: int = 0  # the tick at which all that has been drawn is filled in
        way: float = 0.0  # that the actor faces
        stand: Point | None = None  # the x and the depth that it is making for
        is_stuck: bool = False  # it cannot get any nearer to that
        hand: int = 1
        layer: Layer | None = None  # while the pen is out
        palm: Point = (0.0, 0.0)
        stoops_to: float = 0.0  # the height of the clip's aim, which the trunk follows more slowly than the palm
        aside: float | None = None  # the x to which it steps at the end

    def least_seconds(self) -> float:
        return self.duration or 0.0

    def check(self, world: World, name: str) -> None:
        if name_in(self.target) in world.records(PROPS):
            showing.check_can_vanish(world, name_in(self.target))

    def step(self, ctx: ActionContext) -> Outcome:
        memory = ctx.memory(self.Memory)
        if memory.left is None:
            self._clear_the_page(ctx)
        if not memory.left:
            return self._finish(ctx)
        easel = Easel(ctx, memory.left[0])
        memory.way = memory.way or easel.way_to_face()
        if memory.layer is None and (outcome := self._step_up(ctx, easel) or self._take_out_pen(ctx, easel)):
            return outcome
        assert memory.layer is not None
        if ctx.layers.played(memory.layer) >= clip_of(ctx.world, CLIP).moment:
            self._keep_up(ctx, easel)
            self._advance(ctx, easel)
        if memory.left:
            self._hold_pen(ctx, Easel(ctx, memory.left[0]), memory.layer)
        return NEXT_TICK

    def stop(self, ctx: ActionContext) -> None:
        """One that is interrupted leaves the drawing as far as it has got, and goes on from there."""
        memory = ctx.memory(self.Memory)
        self._put_pen_away(ctx)
        memory.way, memory.stand, memory.is_stuck = 0.0, None, False

    def _clear_the_page(self, ctx: ActionContext) -> None:
        """What is already seen is drawn afresh."""
        board, memory = ctx.board, ctx.memory(self.Memory)
        family = tweens.family_of(board, name_in(self.target))
        memory.left = [name for name in family if not ctx.world.records(PROPS)[name].members]
        for name in family:
            prop_orders.set_hidden(board, name, name in memory.left)
        usual_s = sum(strokes.seconds_to_draw(board, name) for name in memory.left)
        touched = (name for name in memory.left if Easel(ctx, name).can_be_touched)
        by_size = min(sum(strokes.metres_to_draw(board, name) for name in touched) / PEN_M_S, LONGEST_S)
        memory.slowness = max(BY_HAND, by_size / usual_s) if self.duration is None else self.duration / usual_s

    def _step_up(self, ctx: ActionContext, easel: Easel) -> Running | Failed | None:
        memory = ctx.memory(self.Memory)
        if easel.is_on_screen:
            return turn_to(ctx, memory.way)
        x, depth = memory.stand = memory.stand or easel.stand_for(memory.share, memory.way)
        return ctx.ensure(Travel(Pace.of(ctx), x, easel.floor(x), memory.way, depth, easel.name, Aim.EXACT))

    def _take_out_pen(self, ctx: ActionContext, easel: Easel) -> Failed | None:
        memory, actor = ctx.memory(self.Memory), ctx.task.actor
        if (hand := hands.free_hand(ctx.board, actor, self.hand)) is None:
            return Failed("hands_full", f"{actor} has no hand to spare for a pen")
        memory.hand, memory.layer = hand, ctx.layers.free_for_gesture()
        memory.palm = easel.palm_for(memory.share, memory.way)
        memory.stoops_to = memory.palm[1]
        ctx.layers.play(memory.layer, CLIP, cycles=FOR_EVER, swap=not hand)
        moment = clip_of(ctx.world, CLIP).moment
        holds.take(ctx.board, actor, hand, AtPlace(easel.name, (*memory.palm, -ctx.depth)), (moment / 2, moment))
        touches = ctx.world.tick + round((moment - PEN_OUT_S) * c.TICK_RATE)
        ctx.board.put(PENS, actor, Pen(prop=easel.name, hand=hand, tip=(0, 0), since=ctx.world.tick, touches=touches))
        LookAt(memory.palm).step(ctx)
        return None

    def _keep_up(self, ctx: ActionContext, easel: Easel) -> None:
        """Steps forward or back, without turning, to where the next strokes can be reached."""
        memory = ctx.memory(self.Memory)
        if easel.is_on_screen or ctx.world.tick % PLANS_EVERY_TICKS:
            return
        rate = memory.pace / self._seconds(ctx, easel.name)
        soon, later = (min(memory.share + ahead_s * rate, 1.0) for ahead_s in FORESIGHT_S)
        if memory.stand is None or not easel.serves(memory.stand, (soon, later), memory.way):
            memory.stand, memory.is_stuck = easel.stand_for(soon, memory.way), False
        if not memory.is_stuck:
            (x, depth), ctx[c.GOAL_KEEPS_YAW] = memory.stand, True
            going = Travel(Pace.of(ctx, None, SIDLE_M_S), x, easel.floor(x), memory.way, depth, easel.name, Aim.EXACT)
            memory.is_stuck = not isinstance(ctx.ensure(going), Running)

    def _advance(self, ctx: ActionContext, easel: Easel) -> None:
        """Draws a tick's worth, or less while the stroke is running out of reach."""
        board, memory, name = ctx.board, ctx.memory(self.Memory), easel.name
        seconds = self._seconds(ctx, name)
        waits = not (easel.is_on_screen or memory.is_stuck)
        least = LEAST_PACE if memory.waited_s < PATIENCE_S else HURRIED_PACE
        pace = easel.pace(memory.share, memory.way, least if self.duration is None else 1.0) if waits else 1.0
        memory.pace, memory.waited_s = pace, memory.waited_s + (1 - pace) / c.TICK_RATE
        memory.share = min(memory.share + pace / seconds / c.TICK_RATE, 1.0)
        if prop_orders.order_of(board, name).hidden:
            graphics.appear(board, name, may_grow=False)
            prop_orders.set_hidden(board, name, False)
        drawn = memory.share, Entrance.DRAW
        if strokes.tip_of(board, name, memory.share) != strokes.tip_of(board, name, 1.0) or memory.share < 0.5:
            tweens.hold(board, Channel.PRESENCE, name, drawn)
            return
        filling_s = (1 - memory.share) * seconds  # which needs no pen
        tweens.begin(board, Channel.PRESENCE, name, (drawn, (1, Entrance.DRAW)), filling_s)
        memory.filled_at = max(memory.filled_at, ctx.world.tick + math.ceil(filling_s * c.TICK_RATE))
        memory.left, memory.share, memory.stand = (memory.left or [])[1:], 0.0, None
        memory.is_stuck = False

    def _seconds(self, ctx: ActionContext, name: str) -> float:
        """That it takes to draw one prop, if the pen never waits."""
        return max(strokes.seconds_to_draw(ctx.board, name) * ctx.memory(self.Memory).slowness, 1 / c.TICK_RATE)

    def _hold_pen(self, ctx: ActionContext, easel: Easel, layer: Layer) -> None:
        board, memory, actor = ctx.board, ctx.memory(self.Memory), ctx.task.actor
        x, y = (memory.palm + FOLLOWS * np.subtract(easel.palm_for(memory.share, memory.way), memory.palm)).tolist()
        most = STOOP_RATE * ctx[c.HEIGHT] / c.TICK_RATE
        memory.palm, memory.stoops_to = (x, y), min(max(y, memory.stoops_to - most), memory.stoops_to + most)
        ahead = ctx.root[0] + memory.way * STOOPS_AHEAD * ctx[c.HEIGHT]
        ctx.layers.aim(layer, np.array([ahead, memory.stoops_to]), ctx.depth)
        holds.move(board, actor, memory.hand, AtPlace(name_in(self.target), (x, y, -ctx.depth)))
        ctx[c.GAZE], ctx[c.GAZE_DEPTH] = easel.tip_at(memory.share), ctx.depth
        if pen := board.get(PENS, actor):
            tip = strokes.tip_of(board, easel.name, memory.share)
            touches = pen.touches if easel.can_be_touched else None
            board.put(PENS, actor, structs.replace(pen, prop=easel.name, tip=tip, touches=touches))

    def _finish(self, ctx: ActionContext) -> Running | Done:
        memory = ctx.memory(self.Memory)
        if memory.layer is not None:
            layer = memory.layer
            self._put_pen_away(ctx)
            memory.filled_at = max(
                memory.filled_at, ctx.world.tick + round(ctx.layers.seconds_left(layer) * c.TICK_RATE)
            )
            memory.aside = (
                None if ctx.world.records(PROPS)[name_in(self.target)].screen else beside(ctx, name_in(self.target))
            )
        if memory.aside is not None:
            if isinstance(outcome := self._step_aside(ctx, memory.aside), Running):
                return outcome
            memory.aside = None
        return done_in(max(memory.filled_at - ctx.world.tick, 0) / c.TICK_RATE)

    def _step_aside(self, ctx: ActionContext, x: float) -> Running | Failed | None:
        """Out of the way of what it has drawn, and facing that."""
        name = name_in(self.target)
        way = math.copysign(1, locate(ctx.world, name).base[0] - x)
        ctx[c.GOAL_KEEPS_YAW] = way == ctx.memory(self.Memory).way
        return ctx.ensure(Travel(Pace.of(ctx), x, floor_under(ctx, name, x), way, ctx.depth, name))

    def _put_pen_away(self, ctx: ActionContext) -> None:
        board, memory, actor = ctx.board, ctx.memory(self.Memory), ctx.task.actor
        ctx[c.GOAL_KEEPS_YAW] = False
        travel.halt(ctx)
        if memory.layer is None:
            return
        ctx.layers.leave_loop(memory.layer)
        if hold := holds.of(board, actor).get(memory.hand):
            holds.let_go(board, actor, hold.target.other, (memory.hand,))
        if pen := board.get(PENS, actor):
            board.put(PENS, actor, structs.replace(pen, until=ctx.world.tick))
        LookAt("nothing").step(ctx)
        memory.layer = None
