"""The two halves of carrying a person: scooping them up, and putting them down. `burdens` has what is between."""

from typing import ClassVar

import numpy as np
from msgspec import structs

from stickstage.kinematics.steering.inputs import Aim
from stickstage.protocol import columns as c
from stickstage.protocol.codec import Floats
from stickstage.protocol.columns import State
from stickstage.protocol.records.acting import ClipSource
from stickstage.services.action_runner.actions.arguments import Named, Target, name_in
from stickstage.services.action_runner.actions.base import ActionContext
from stickstage.services.action_runner.actions.contact.aiming import Aimed
from stickstage.services.action_runner.actions.contact.positioning import have_stand, wait_until_free
from stickstage.services.action_runner.actions.going import travel
from stickstage.services.action_runner.actions.going.travel import Pace, Travel
from stickstage.services.action_runner.actions.handling import bodies, burdens, destinations, loads, tuning
from stickstage.services.action_runner.actions.handling.burdens import BURDENS, Burden
from stickstage.services.action_runner.actions.handling.destinations import Destination
from stickstage.services.action_runner.actions.handling.lifting import squat_for
from stickstage.services.action_runner.actions.outcomes import Done, Failed, Outcome, Running
from stickstage.services.action_runner.state import headings, holds
from stickstage.services.action_runner.state.creatures import creature_of
from stickstage.services.action_runner.state.layers import clip_of
from stickstage.services.action_runner.state.ongoing import flights, perches

FORWARD = 0.0


def _stand_behind(ctx: ActionContext, place: Destination, name: str) -> Running | Failed | None:
    """Returns None once the actor faces the viewer over that place."""
    depth = place.depth + tuning.CRADLE_AHEAD * ctx[c.HEIGHT]
    if outcome := ctx.ensure(Travel(Pace.of(ctx), place.x, place.y, FORWARD, depth, name, Aim.EXACT)):
        return Running(tuning.WATCH_S, settled=True) if isinstance(outcome, Running) else outcome
    travel.halt(ctx)
    return None


class Scoop(Aimed):
    """Goes behind somebody who stands or lies, and takes them up in both arms."""

    target: Named
    stands_first: ClassVar[bool] = True

    class Memory(Aimed.Memory):
        place: Destination | None = None  # over which it will stand

    def get_ready(self, ctx: ActionContext) -> Outcome | None:
        name, memory = name_in(self.target), ctx.memory(self.Memory)
        if (burden := ctx.board.get(BURDENS, ctx.task.actor)) and burden.load == name:
            return Done()
        failure = loads.out_of_play(ctx, name) or loads.lacks_both_hands(ctx)
        if failure := failure or loads.too_heavy(ctx, name, tuning.HEAVIEST_CARRIED, "lift"):
            return failure
        if ctx.board.get(BURDENS, name):
            return Failed("too_heavy", f"{name} is carrying somebody")
        if outcome := self._wait_for_load(ctx):
            return outcome
        row = ctx.world.rows[name]
        place = Destination(float(self.aim(ctx)[0]), float(ctx.board[c.ROOT][row, 1]), ctx.depth_of(name))
        if memory.place is None or np.abs(np.subtract(place, memory.place)).max() > tuning.REPLAN * ctx[c.HEIGHT]:
            memory.place = place
        return _stand_behind(ctx, memory.place, name)

    def source(self, ctx: ActionContext) -> ClipSource:
        return ClipSource(name="scoop", strength=squat_for(ctx, self.aim(ctx)[1]))

    def aim(self, ctx: ActionContext) -> Floats:
        """Between the two supports, and just under the lower."""
        supports = burdens.supports(ctx.board, self._burden(ctx))
        return np.array([supports[:, 0].mean(), supports[:, 1].min() - tuning.SCOOPS_UNDER * ctx[c.HEIGHT]])

    def on_clip_start(self, ctx: ActionContext) -> None:
        reaching = (tuning.REACHES_FROM_S, clip_of(ctx.world, self.source(ctx)).moment - tuning.SETTLING_S)
        for hand, handhold in self._burden(ctx).handholds().items():
            holds.take(ctx.board, ctx.task.actor, hand, handhold, reaching, release_s=tuning.RISING_S)

    def take_effect(self, ctx: ActionContext) -> Failed | None:
        name, burden = name_in(self.target), self._burden(ctx)
        if failure := loads.out_of_play(ctx, name):
            return failure
        short = min(holds.short_by(ctx.board, ctx.task.actor, hand) for hand in holds.BOTH)
        if short > tuning.GRIP_SLACK * ctx[c.HEIGHT] or ctx.board[c.STATE][ctx.world.rows[name]] == State.RECOVERING:
            return Failed("unreachable", f"{name} is out of reach")
        for hand, handhold in burden.handholds().items():
            holds.move(ctx.board, ctx.task.actor, hand, handhold)
        was = tuple((x, y) for x, y in burdens.supports(ctx.board, burden).tolist())
        burdens.take_up(ctx.board, ctx.task.actor, structs.replace(burden, since=ctx.world.tick, was=was))
        ctx.emit("picked_up", other=name)
        return None

    def stop(self, ctx: ActionContext) -> None:
        super().stop(ctx)
        if not ctx.board.get(BURDENS, ctx.task.actor):
            holds.let_go(ctx.board, ctx.task.actor, name_in(self.target))

    def _wait_for_load(self, ctx: ActionContext) -> Running | Failed | None:
        """Returns None once the other lies still, or stands side-on with nothing to do."""
        board, name = ctx.board, name_in(self.target)
        row = ctx.world.rows[name]
        if bodies.is_tumbling(board, name) or board[c.STATE][row] == State.RECOVERING:
            travel.halt(ctx)
            return Running(tuning.WATCH_S)
        if bodies.is_down(board, name):
            return Failed("unreachable", f"{name} is down") if creature_of(ctx.world, name) else None
        if flights.come_down(board, name) or board[c.MOTION][row] == c.Motion.AIRBORNE:
            return Running(tuning.WATCH_S)
        return wait_until_free(ctx, name) or have_stand(ctx, name, headings.side_of(board[c.GOAL_FACING][row]))

    def _burden(self, ctx: ActionContext) -> Burden:
        """How the other would be carried, as it now stands or lies."""
        board, name = ctx.board, name_in(self.target)
        facing = 1.0 if np.sin(board[c.YAW][ctx.world.rows[name]]) >= 0 else -1.0
        is_limp = bodies.is_down(board, name)
        head_way = bodies.head_way(board, name) if is_limp else facing if creature_of(ctx.world, name) else -facing
        return Burden(load=name, head_way=head_way, is_limp=is_limp, is_face_down=head_way == facing)


class Lower(Aimed):
    """Puts down the person whom the actor carries: where it is, or after taking them `to` a place."""

    target: Named
    to: Target | None = None
    depth: float | None = None
    stands_first: ClassVar[bool] = True

    class Memory(Aimed.Memory):
        place: Destination | None = None
        is_limp: bool = False
        facing: float = 1.0  # of the other, once on their feet

    def step(self, ctx: ActionContext) -> Outcome:
        memory, burden = ctx.memory(self.Memory), ctx.board.get(BURDENS, ctx.task.actor)
        if not memory.has_acted and (burden is None or burden.load != name_in(self.target)):
            return Failed("not_holding", f"{ctx.task.actor} is no longer carrying {name_in(self.target)}")
        is_due = memory.layer is not None and ctx.layers.played(memory.layer) >= memory.moment - tuning.GATHERING_S
        if is_due and burden and burden.lowered_at is None:
            self._begin_lowering(ctx, burden)
        outcome = super().step(ctx)
        return self._step_round(ctx) or Done() if isinstance(outcome, Done) else outcome

    def get_ready(self, ctx: ActionContext) -> Outcome | None:
        memory, burden = ctx.memory(self.Memory), ctx.board.get(BURDENS, ctx.task.actor)
        assert burden is not None
        memory.is_limp, memory.facing = burden.is_limp, burden.facing
        if memory.place is None:
            if isinstance(place := self._find_place(ctx), Failed):
                return place
            memory.place = place
        return _stand_behind(ctx, memory.place, name_in(self.target))

    def source(self, ctx: ActionContext) -> ClipSource:
        return ClipSource(name="lay_down", strength=squat_for(ctx, self.aim(ctx)[1]))

    def aim(self, ctx: ActionContext) -> Floats:
        size = ctx.board[c.HEIGHT][ctx.world.rows[name_in(self.target)]]
        above = tuning.LAID_DOWN_AT if ctx.memory(self.Memory).is_limp else tuning.STOOD_DOWN_AT
        return np.add(ctx.root, (0.0, above * size))

    def aim_depth(self, ctx: ActionContext) -> float:
        return ctx.depth - tuning.CRADLE_AHEAD * ctx[c.HEIGHT]

    def take_effect(self, ctx: ActionContext) -> Failed | None:
        burdens.put_down(ctx.board, ctx.task.actor)
        ctx.emit("dropped", other=name_in(self.target))
        return None

    def stop(self, ctx: ActionContext) -> None:
        """One who is half way down is let go."""
        super().stop(ctx)
        travel.halt(ctx)
        if (burden := ctx.board.get(BURDENS, ctx.task.actor)) and burden.lowered_at is not None:
            self.take_effect(ctx)
            ctx.memory(self.Memory).has_acted = True

    def _step_round(self, ctx: ActionContext) -> Running | None:
        """Comes out from behind one who now stands, and faces them, if there is room to."""
        memory = ctx.memory(self.Memory)
        if memory.is_limp or memory.place is None:
            return None
        x, y, depth = memory.place
        place = ctx.nav_graph.beside((x, y), memory.facing * tuning.STEPS_ROUND_TO * ctx[c.HEIGHT]) or (x, y)
        outcome = ctx.ensure(Travel(Pace.of(ctx), *place, -memory.facing, depth))
        return outcome if isinstance(outcome, Running) else None

    def _find_place(self, ctx: ActionContext) -> Destination | Failed:
        if self.to is None:
            return Destination(*ctx.root, self.aim_depth(ctx))
        depth = self.aim_depth(ctx) if self.depth is None and not isinstance(self.to, Named) else self.depth
        size = float(ctx.board[c.HEIGHT][ctx.world.rows[name_in(self.target)]])
        return destinations.on_the_ground(ctx, self.to, depth, size / (2 if ctx.memory(self.Memory).is_limp else 6))

    def _begin_lowering(self, ctx: ActionContext, burden: Burden) -> None:
        board, place = ctx.board, ctx.memory(self.Memory).place
        assert place is not None
        board.put(BURDENS, ctx.task.actor, structs.replace(burden, lowered_at=ctx.world.tick))
        if not burden.is_limp:
            x = ctx.root[0] - burden.facing * burdens.to_middle(board, burden.load)
            perches.leave(board, burden.load, x, ctx.root[1], place.depth, burden.facing, tuning.GATHERING_S)
            holds.let_go(board, burden.load, ctx.task.actor)
