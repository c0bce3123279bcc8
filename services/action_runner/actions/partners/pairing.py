"""Choosing a partner, and waiting until they can join in."""

from typing import ClassVar

import numpy as np
from msgspec import Struct

from stickstage.protocol import columns as c
from stickstage.protocol.records.perches import PERCHES
from stickstage.protocol.tables import CAST
from stickstage.services.action_runner.actions.arguments import Named, name_in
from stickstage.services.action_runner.actions.base import Action, ActionContext
from stickstage.services.action_runner.actions.handling import bodies
from stickstage.services.action_runner.actions.outcomes import Failed, Outcome
from stickstage.services.action_runner.actions.partners import tuning
from stickstage.services.action_runner.state.blackboard import Blackboard
from stickstage.services.action_runner.state.creatures import creature_of
from stickstage.services.action_runner.state.ongoing import doors


class WithPartner(Action):
    """Its `target` is the partner, and by default whoever is nearest."""

    target: Named | str | None = None
    needs_legs: ClassVar[bool] = True
    name_fields: ClassVar[dict[str, str]] = {"target": "actor"}
    is_for_people: ClassVar[bool] = True

    class Memory(Struct):
        partner: str = ""

    def with_partner(self, ctx: ActionContext, partner: str) -> Outcome:
        """Takes the place of `step`, while the partner is there and on its feet."""
        raise NotImplementedError

    def step(self, ctx: ActionContext) -> Outcome:
        memory = ctx.memory(self.Memory)
        memory.partner = memory.partner or (name_in(self.target) if self.target else _nearest(ctx))
        if not memory.partner:
            return Failed("unreachable", f"nobody is near {ctx.task.actor}")
        if memory.partner not in ctx.world.rows:
            return Failed("target_gone", f"{memory.partner} has been removed")
        if hindrance := hindrance_of(ctx.board, memory.partner):
            return Failed("unreachable", f"{memory.partner} is {hindrance}")
        return self.with_partner(ctx, memory.partner)


def hindrance_of(board: Blackboard, name: str) -> str:
    """Why an actor cannot be a partner, as in "down". It is empty for one who can."""
    if board.world.records(CAST)[name].scenery:
        return "scenery"
    if creature_of(board.world, name):
        return "not a person"
    if doors.is_off_stage(board, name):
        return "off the stage"
    if board[c.STATE][board.world.rows[name]] != c.State.ANIMATED or bodies.is_down(board, name):
        return "down"
    return "off its feet" if (perch := board.get(PERCHES, name)) and perch.has_legs else ""


def mean_height(board: Blackboard, one: str, other: str) -> float:
    return float(board[c.HEIGHT][[board.world.rows[one], board.world.rows[other]]].mean())


def _nearest(ctx: ActionContext) -> str:
    """Of those who can be a partner. It is empty if none of them is near."""
    board, names = ctx.board, ctx.world.names
    gaps = np.hypot(np.hypot(*(board[c.ROOT] - ctx.root).T), board[c.DEPTH] - ctx.depth)
    near = (row for row in gaps.argsort(kind="stable") if gaps[row] < tuning.PARTNER_RANGE * ctx[c.HEIGHT])
    return next((names[row] for row in near if row != ctx.row and not hindrance_of(board, names[row])), "")
