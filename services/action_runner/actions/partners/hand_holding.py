"""Taking somebody's hand, and letting go of it. `strolling` has what is between."""

import math
from typing import Annotated, ClassVar

from msgspec import Meta

from stickstage.kinematics.steering.inputs import Aim
from stickstage.protocol import columns as c
from stickstage.protocol import limits
from stickstage.protocol.scene.values import Seconds
from stickstage.services.action_runner.actions.base import Action, ActionContext, StandUp
from stickstage.services.action_runner.actions.contact.positioning import have_stand, wait_until_free
from stickstage.services.action_runner.actions.going import travel
from stickstage.services.action_runner.actions.going.travel import Pace, Travel
from stickstage.services.action_runner.actions.going.turning import way_to
from stickstage.services.action_runner.actions.outcomes import NEXT_TICK, Done, Failed, Outcome, Running, done_in
from stickstage.services.action_runner.actions.partners import strolling, tuning
from stickstage.services.action_runner.actions.partners.pairing import WithPartner
from stickstage.services.action_runner.state import hands, headings, holds

FORWARD = 0.0


class HoldHands(WithPartner):
    """Goes beside someone, by default whoever is nearest, and takes their hand: for `duration`, or until `let_go`.
    When either then walks, the other goes along.
    """

    duration: Annotated[Seconds | None, Meta(description="Without one, it is done once the hands have met")] = None
    stands_first: ClassVar[bool] = False

    class Memory(WithPartner.Memory):
        side: float = 0.0  # of the partner on which it will stand
        facing: float = FORWARD
        joined_s: float | None = None  # in the task's seconds
        has_met: bool = False

    def least_seconds(self) -> float:
        return self.duration or 0.0

    def takes_legs(self, ctx: ActionContext) -> bool:
        return ctx.memory(self.Memory).joined_s is None

    def with_partner(self, ctx: ActionContext, partner: str) -> Outcome:
        memory, board, actor = ctx.memory(self.Memory), ctx.board, ctx.task.actor
        if memory.joined_s is None:
            if not strolling.are_joined(board, actor, partner):
                if outcome := self._go_beside(ctx, partner):
                    return outcome
                strolling.join(board, actor, partner)
            travel.halt(ctx)
            ctx.task.children, memory.joined_s = {}, ctx.elapsed + tuning.JOINING_S
        if not strolling.are_joined(board, actor, partner):
            return Done() if memory.has_met else Failed("missed", f"{partner} has gone from {actor}")
        if not memory.has_met:
            if ctx.elapsed <= memory.joined_s + 1 / c.TICK_RATE:
                return NEXT_TICK
            memory.has_met = any(holds.is_met(board, actor, hand) for hand in holds.BOTH)
            if not memory.has_met:
                strolling.part(board, actor, partner)
                return Failed("missed", f"{actor} cannot reach {partner}'s hand")
        return Done() if self.duration is None else done_in(ctx.time_left(memory.joined_s + self.duration))

    def stop(self, ctx: ActionContext) -> None:
        memory = ctx.memory(self.Memory)
        if memory.joined_s is None:
            travel.halt(ctx)
        elif self.duration is not None:
            strolling.part(ctx.board, ctx.task.actor, memory.partner)
        memory.joined_s, memory.side, memory.has_met = None, 0.0, False

    def _go_beside(self, ctx: ActionContext, partner: str) -> Running | Failed | None:
        """Returns None once the two face one way, side by side. Of two who are both told to, the first goes."""
        memory, board, row = ctx.memory(self.Memory), ctx.board, ctx.world.rows[partner]
        for actor in (ctx.task.actor, partner):
            if not hands.empty(board, actor):
                return Failed("hands_full", f"{actor} has no hand to spare")
        if outcome := ctx.ensure(StandUp()) or wait_until_free(ctx, partner):
            return outcome
        theirs = ctx.queues.running.get(partner)
        if theirs and theirs.action == "hold_hands" and board[c.GOAL_SPEED][row] and not ctx[c.GOAL_SPEED]:
            return NEXT_TICK
        x, y = board[c.ROOT][row].tolist()
        if not memory.side:
            memory.side, facing = -way_to(ctx, x), float(board[c.GOAL_FACING][row])
            is_facing_actor = memory.side * math.sin(facing * headings.QUARTER_TURN) > 0
            memory.facing = FORWARD if is_facing_actor else facing
        across, deeper = (share * min(ctx[c.HEIGHT], float(board[c.HEIGHT][row])) for share in tuning.BESIDE)
        across = min(across, tuning.SLACK * strolling.furthest_apart(board, ctx.task.actor, partner))
        depth = min(ctx.depth_of(partner) + deeper, limits.FURTHEST_DEPTH_M)
        place = board.nav_graph(ctx.row, depth).beside((x, y), memory.side * across)
        if place is None:
            return Failed("unreachable", f"there is nowhere to stand beside {partner}")
        outcome = ctx.ensure(Travel(Pace.of(ctx), *place, memory.facing, depth, partner, Aim.EXACT))
        is_near = abs(ctx.root[0] - x) < tuning.PARTS_AT * ctx[c.HEIGHT]
        standing = have_stand(ctx, partner, memory.facing) if is_near else None
        return Running(tuning.WATCH_S, settled=True) if isinstance(outcome, Running) else outcome or standing


class LetGo(Action):
    """Lets go of every hand that it holds."""

    def step(self, ctx: ActionContext) -> Outcome:
        partners = strolling.partners_of(ctx.board, ctx.task.actor)
        for partner in partners:
            strolling.part(ctx.board, ctx.task.actor, partner)
        return done_in(ctx.time_left(holds.RELEASE_S)) if partners or ctx.elapsed else Done()
