"""Going off the stage and coming on, through a door or past the picture's edge."""

import math
from collections.abc import Iterator
from typing import Annotated, ClassVar

import numpy as np
from msgspec import Meta, Struct

from stickstage.protocol import columns as c
from stickstage.protocol.records.doors import PRESENCES, Whereabouts
from stickstage.protocol.tables import CAST
from stickstage.protocol.world import World
from stickstage.services.action_runner.actions import needs
from stickstage.services.action_runner.actions.arguments import Named, Target, name_in
from stickstage.services.action_runner.actions.base import ActionContext
from stickstage.services.action_runner.actions.doors import tuning, wings
from stickstage.services.action_runner.actions.doors.doorways import Doorway, Passage
from stickstage.services.action_runner.actions.doors.reach import Stance
from stickstage.services.action_runner.actions.going.moving import InStyle, Speed, StyleChoice, WalkTo
from stickstage.services.action_runner.actions.going.travel import Pace, Travel
from stickstage.services.action_runner.actions.outcomes import NEXT_TICK, Done, Failed, Outcome, Running
from stickstage.services.action_runner.state.ongoing import doors

SIDES = {"left": -1.0, "right": 1.0}

Way = Annotated[Named | str | None, Meta(description="A door, or left or right. By default the nearer edge.")]
Shuts = Annotated[bool, Meta(description="Whether it closes the door behind it")]


class _Passing(InStyle):
    target: Way = None
    speed: Speed | None = None
    style: StyleChoice = None
    close: Shuts = True
    name_fields: ClassVar[dict[str, str]] = {"target": "prop"}
    words: ClassVar[tuple[str, ...]] = tuple(SIDES)

    class Memory(Struct):
        side: float = 0.0  # of the picture, once it is chosen
        passage: Passage | None = None
        transfer: wings.Transfer | None = None
        is_placed: bool = False  # at its entrance
        is_through: bool = False
        mark: float | None = None  # the x that it walks in to, unless it is told another

    def check_body(self, world: World, actor: str, name: str) -> None:
        super().check_body(world, actor, name)
        if self._door():
            needs.require(world, actor, ("hand",), f"open a door; have it {name} `left` or `right`")

    def stop(self, ctx: ActionContext) -> None:
        super().stop(ctx)
        memory, actor = ctx.memory(self.Memory), ctx.task.actor
        if door := self._door():
            self._doorway(ctx, door).break_off()
        if memory.transfer:
            wings.abandon(ctx, memory.transfer)
            memory.transfer = None
        if doors.presence_of(ctx.board, actor).where is Whereabouts.AT_THE_EDGE:
            doors.set_presence(ctx.board, actor, Whereabouts.ON_STAGE)

    def _door(self) -> str | None:
        return name_in(self.target) if self.target is not None and not self.word() else None

    def _doorway(self, ctx: ActionContext, door: str) -> Doorway:
        return Doorway(ctx, door, self._passage(ctx), Pace.of(ctx, self.speed), self.close)

    def _passage(self, ctx: ActionContext) -> Passage:
        memory = ctx.memory(self.Memory)
        memory.passage = memory.passage or Passage()
        return memory.passage

    def _side(self, ctx: ActionContext) -> float:
        memory = ctx.memory(self.Memory)
        if not memory.side:
            gaps = {side: round(wings.beyond_edge(ctx, side), 1) for side in (ctx.side, -ctx.side)}
            memory.side = SIDES.get(self.word() or "") or max(gaps, key=gaps.__getitem__)
        return memory.side


class Exit(_Passing):
    """Goes off the stage: out of the picture to the left or right, or through a door, which it opens and closes."""

    def go(self, ctx: ActionContext) -> Outcome:
        actor, door = ctx.task.actor, self._door()
        if not doors.is_off_stage(ctx.board, actor):
            if outcome := self._doorway(ctx, door).go_out() if door else self._leave_picture(ctx):
                return outcome
            doors.set_presence(ctx.board, actor, Whereabouts.OFF_STAGE)
            ctx.emit("exited", **({"other": door} if door else {}))
        return Done()

    def _leave_picture(self, ctx: ActionContext) -> Running | Failed | None:
        """Returns None once nothing of the actor is in the picture."""
        if not ctx.world.tick:
            return NEXT_TICK  # the opening shot has yet to be framed, with the actor in it
        side, height, margin = self._side(ctx), ctx[c.HEIGHT], wings.out_of_sight(ctx)
        doors.set_presence(ctx.board, ctx.task.actor, Whereabouts.AT_THE_EDGE)
        if wings.beyond_edge(ctx, side) > margin:
            return None
        # It makes for a place well past the edge, so as not to slow down in sight. Whole heights keep that place still.
        edge = wings.edge_of_picture(ctx, side, ctx.depth)
        far = side * height * math.ceil(side * edge / height + margin + tuning.OUT_OF_SIGHT)
        outcome = ctx.ensure(Travel(Pace.of(ctx, self.speed), far))
        if isinstance(outcome, Failed):
            outcome = ctx.ensure(Travel(Pace.of(ctx, self.speed), edge + side * height * (margin + tuning.JUST_PAST)))
        if isinstance(outcome, Failed):
            return Failed("unreachable", f"there is no way out of the picture to the {_named(side)}")
        return Running(min(outcome.seconds or math.inf, tuning.WATCH_S) if outcome else tuning.WATCH_S, settled=True)


class Enter(_Passing):
    """Comes on from the left or right and walks to its `at`, or comes through a door. It goes on `to` any place. One
    who enters before any exit starts off the stage.
    """

    to: Target | None = None
    name_fields: ClassVar[dict[str, str]] = {"target": "prop", "to": "thing"}

    def named(self) -> Iterator[tuple[str, str]]:
        if door := self._door():
            yield "target", door
        if isinstance(self.to, Named | str):
            yield "to", name_in(self.to)

    def go(self, ctx: ActionContext) -> Outcome:
        memory, actor, door = ctx.memory(self.Memory), ctx.task.actor, self._door()
        if not (memory.is_placed or doors.is_off_stage(ctx.board, actor)):
            if ctx.board.get(PRESENCES, actor):
                return Failed("on_stage", f"{actor} is on the stage already")
            doors.set_presence(ctx.board, actor, Whereabouts.OFF_STAGE)  # it has come to a live stage just for this
        if not memory.is_through:
            if outcome := self._come_through(ctx, door) if door else self._come_to_edge(ctx):
                return outcome
            memory.is_through = True
            ctx.emit("entered", **({"other": door} if door else {}))
        if door:
            return (self.to is not None and ctx.do("on", WalkTo(self.to, self.speed, None, self.style))) or Done()
        return self._walk_in(ctx)

    def _come_through(self, ctx: ActionContext, door: str) -> Running | Failed | None:
        doorway = self._doorway(ctx, door)
        if not ctx.memory(self.Memory).is_placed:
            if isinstance(start := doorway.entrance(), Running | Failed):
                return start
            if outcome := self._get_to(ctx, start, doorway.floor):
                return outcome
            doors.set_presence(ctx.board, ctx.task.actor, Whereabouts.ON_STAGE, door)
        return doorway.come_in()

    def _come_to_edge(self, ctx: ActionContext) -> Running | Failed | None:
        if not ctx.world.tick:
            return NEXT_TICK  # the opening shot has yet to be framed
        side, height, depth = self._side(ctx), ctx[c.HEIGHT], ctx.world.records(CAST)[ctx.task.actor].depth
        x = wings.edge_of_picture(ctx, side, depth) + side * wings.out_of_sight(ctx) * height
        ground = float(ctx.terrain.at_depth(depth).floor(np.array(x), np.inf))
        if not math.isfinite(ground):
            return Failed("unreachable", f"there is no ground at the picture's {_named(side)} edge")
        if ctx.memory(self.Memory).transfer or not 0 <= side * (ctx.root[0] - x) < tuning.WALKS_UNSEEN * height:
            return self._get_to(ctx, Stance(x, depth, -side), ground)
        ctx.memory(self.Memory).is_placed = True
        return None

    def _get_to(self, ctx: ActionContext, stance: Stance, ground: float) -> Running | None:
        """Unseen. Returns None once the actor stands there."""
        memory = ctx.memory(self.Memory)
        if not memory.transfer:
            if math.dist(stance[:2], (ctx.root[0], ctx.depth)) < tuning.OFF_ITS_WAY * ctx[c.HEIGHT]:
                memory.is_placed = True
                return None
            if isinstance(planned := wings.plan_transfer(ctx, stance, ground), Running):
                return planned
            memory.transfer = planned
        if outcome := wings.advance(ctx, memory.transfer):
            return outcome
        memory.transfer, memory.is_placed = None, True
        return None

    def _walk_in(self, ctx: ActionContext) -> Outcome:
        """The camera leaves it alone until it has arrived, or is well inside the picture and bound for the far side."""
        memory, side, height = ctx.memory(self.Memory), self._side(ctx), ctx[c.HEIGHT]
        inside = (wings.edge_of_picture(ctx, own, ctx.depth) - own * tuning.WELL_INSIDE * height for own in (-1, 1))
        left, right = sorted(inside)
        if memory.mark is None:
            memory.mark = min(max(ctx.world.records(CAST)[ctx.task.actor].x, left), right)
        target = memory.mark if self.to is None else self.to
        passes_by = side * ctx.place_of(target)[0] < side * (left if side > 0 else right)
        is_followed = passes_by and wings.beyond_edge(ctx, side) < -tuning.WELL_INSIDE
        if is_followed or doors.presence_of(ctx.board, ctx.task.actor).where is Whereabouts.ON_STAGE:
            doors.set_presence(ctx.board, ctx.task.actor, Whereabouts.ON_STAGE)
        else:
            doors.set_presence(ctx.board, ctx.task.actor, Whereabouts.AT_THE_EDGE)
        outcome = ctx.do("on", WalkTo(target, self.speed, None, self.style))
        if isinstance(outcome, Running) and passes_by:
            return Running(min(outcome.seconds or math.inf, tuning.WATCH_S), settled=True)
        return outcome or Done()


def _named(side: float) -> str:
    return "left" if side < 0 else "right"
