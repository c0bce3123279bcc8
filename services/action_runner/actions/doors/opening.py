"""Opening and closing a door, a lid or a drawer."""

import math
from typing import Annotated, ClassVar

from msgspec import Meta, Struct

from stickstage.formats.document.keys import lookup
from stickstage.kinematics.terrain import is_near
from stickstage.protocol import columns as c
from stickstage.protocol.tables import PROPS
from stickstage.services.action_runner.actions.arguments import Named, name_in
from stickstage.services.action_runner.actions.base import Action, ActionContext
from stickstage.services.action_runner.actions.doors import strokes, tuning
from stickstage.services.action_runner.actions.doors.reach import Handle
from stickstage.services.action_runner.actions.doors.strokes import Stroke
from stickstage.services.action_runner.actions.going import travel
from stickstage.services.action_runner.actions.going.travel import Pace
from stickstage.services.action_runner.actions.outcomes import Done, Failed, Outcome
from stickstage.services.action_runner.state import prop_orders
from stickstage.services.action_runner.state.locations import depth_of, locate, pose_of
from stickstage.services.action_runner.state.ongoing import doors

RESTS_WITHIN_M = 0.03


class Open(Action):
    """Goes to a door, a box or a drawer and opens it by its handle. Without `part`, it is the first that is shut."""

    target: Named | str
    part: Annotated[str | None, Meta(description="Its name, such as top for a drawer")] = None
    needs_legs: ClassVar[bool] = True
    name_fields: ClassVar[dict[str, str]] = {"target": "prop"}
    opens: ClassVar[bool] = True

    class Memory(Struct):
        part: int | None = None
        stroke: Stroke | None = None
        has_moved: bool = False  # the part is where it is to be

    def step(self, ctx: ActionContext) -> Outcome:
        name, memory = name_in(self.target), ctx.memory(self.Memory)
        if not memory.has_moved:
            if outcome := self._move_part(ctx, name, memory):
                return outcome
            memory.has_moved = True
        return strokes.let_go(ctx) or self._step_clear(ctx, name, memory) or Done()

    def stop(self, ctx: ActionContext) -> None:
        ctx.memory(self.Memory).stroke = None
        strokes.let_go(ctx)
        travel.halt(ctx)
        doors.end_turn(ctx.board, name_in(self.target), ctx.task.actor)

    def _move_part(self, ctx: ActionContext, name: str, memory: Memory) -> Outcome | None:
        """Returns None once it has moved the part, and Done if there was no need."""
        if outcome := self._refusal(ctx, name) or strokes.wait_for_turn(ctx, name, Pace.of(ctx)):
            return outcome
        if memory.part is None:
            memory.part = self._chosen(ctx, name)
        if memory.stroke is None or memory.stroke.hand is None or strokes.is_spoilt(ctx, memory.stroke):
            planned = plan(Handle(ctx, name, memory.part), opens=self.opens)
            if not isinstance(planned, Stroke):
                return planned or Done()
            memory.stroke = planned
        if outcome := strokes.advance(ctx, name, memory.stroke, Pace.of(ctx)):
            return outcome
        announce(ctx, name, memory.stroke)
        return None

    def _step_clear(self, ctx: ActionContext, name: str, memory: Memory) -> Outcome | None:
        """One who has walked along with a lid steps back off the floor that the prop takes up."""
        stroke, prop = memory.stroke, ctx.world.records(PROPS)[name]
        if not (stroke and prop.base and stroke.first != stroke.last):
            return None
        ctx[c.GOAL_KEEPS_YAW] = True
        stance = Handle(ctx, name, stroke.part).beside(0)
        return strokes.walk_to(ctx, name, stance, Pace.of(ctx, usual=tuning.STROKE_M_S))

    def _refusal(self, ctx: ActionContext, name: str) -> Failed | None:
        prop, verb = ctx.world.records(PROPS)[name], "open" if self.opens else "close"
        names = [part.name for part in prop.parts]
        if not names:
            return Failed(f"nothing_to_{verb}", f"{name} has no door, lid or drawer to {verb}")
        if self.part and not lookup(self.part, names):
            return Failed(f"nothing_to_{verb}", f'{name} has no part "{self.part}", only {", ".join(names)}')
        return out_of_use(ctx, name)

    def _chosen(self, ctx: ActionContext, name: str) -> int:
        names = [part.name for part in ctx.world.records(PROPS)[name].parts]
        if self.part:
            return names.index(lookup(self.part, names) or "")
        amounts = doors.opening_of(ctx.board, name).amounts
        return next((index for index, amount in enumerate(amounts) if amount != self.opens), 0)


class Close(Open):
    """Goes to a door, a box or a drawer and closes it by its handle. Without `part`, it is the first that is open."""

    opens: ClassVar[bool] = False


def plan(handle: Handle, *, opens: bool) -> Stroke | Failed | None:
    """The stroke that opens or closes a part from outside, or None if it is so already."""
    ctx, name = handle.ctx, handle.name
    start = doors.opening_of(ctx.board, name).amounts[handle.index]
    if start == opens:
        return None
    if not math.isfinite(handle.floor):
        return Failed("unreachable", f"there is nowhere to stand at {name}")
    widest = handle.widest()
    if widest < (tuning.LEAST_AJAR if opens else start):
        return Failed("unreachable", f"the handle of {name} is too high for {ctx.task.actor}")
    if opens and handle.part.motion == "turns":
        widest = handle.widest_on_the_spot(widest)
    if opens and start >= widest:
        return None
    if opens and handle.part.motion == "turns" and (load := _resting_on(ctx, name)):
        return Failed("blocked", f"{load} is on top of {name}")
    end = widest if opens else 0.0
    if not (stances := handle.stances(start, end)):
        return Failed("unreachable", f"{ctx.task.actor} cannot get near enough to the handle of {name}")
    return Stroke(part=handle.index, start=start, end=end, first=stances[0], last=stances[1])


def out_of_use(ctx: ActionContext, name: str) -> Failed | None:
    """Why a prop cannot be opened, closed or gone through just now, if it cannot."""
    order = prop_orders.order_of(ctx.board, name)
    if order.hidden or ctx.world.records(PROPS)[name].screen:
        return Failed("unreachable", f"{name} is not on the stage")
    if order.holder:
        return Failed("unreachable", f"{order.holder} is holding {name}, and must put it down first")
    if abs(math.remainder(pose_of(ctx.world, name)[2], math.tau)) > tuning.UPRIGHT_WITHIN:
        return Failed("unreachable", f"{name} has fallen over")
    return None


def announce(ctx: ActionContext, name: str, stroke: Stroke) -> None:
    part = ctx.world.records(PROPS)[name].parts[stroke.part].name
    ctx.emit("opened" if stroke.end else "closed", other=name, part=part)


def _resting_on(ctx: ActionContext, name: str) -> str | None:
    """An actor or a prop that stands on that prop."""
    world, under = ctx.world, locate(ctx.world, name)
    top = under.base[1] + world.records(PROPS)[name].size[1]
    shown = (other for other in world.records(PROPS) if not prop_orders.order_of(ctx.board, other).hidden)
    for other in (*shown, *world.names):
        x, y = locate(world, other).base
        if (
            under.span[0] < x < under.span[1]
            and abs(y - top) < RESTS_WITHIN_M
            and is_near(depth_of(world, other), under.depth)
        ):
            return other
    return None
