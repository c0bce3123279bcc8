"""Handing a prop over, when the giver or the taker is a creature."""

import math

import numpy as np

from stickstage.kinematics.body.bites import bite_on
from stickstage.kinematics.skeleton import Joint, limb_lengths
from stickstage.protocol import columns as c
from stickstage.protocol.codec import Floats
from stickstage.protocol.records.acting import ClipSource, Layer
from stickstage.protocol.tables import PROPS
from stickstage.services.action_runner import tuning
from stickstage.services.action_runner.actions.arguments import name_in
from stickstage.services.action_runner.actions.base import ActionContext
from stickstage.services.action_runner.actions.contact import handling
from stickstage.services.action_runner.actions.contact.aiming import WRISTS
from stickstage.services.action_runner.actions.contact.positioning import StepUpTo, have_stand, wait_until_free
from stickstage.services.action_runner.actions.creatures import mouthing
from stickstage.services.action_runner.actions.going.turning import way_to
from stickstage.services.action_runner.actions.outcomes import Failed, Outcome
from stickstage.services.action_runner.state import hands, headings, prop_orders
from stickstage.services.action_runner.state.creatures import creature_of
from stickstage.services.action_runner.state.layers import Layers
from stickstage.services.action_runner.state.ongoing.perches import is_borne_by

ARMS_REACH = 0.8  # of a person's arm, level from its root to the prop
BELOW_NECK = 0.14  # of a person's height, at the highest
LIFTS_HEAD = 0.2  # of its neck's reach, to meet what is higher
TAKEN_WITHIN = 0.1  # of the taker's height


class PassByMouth(handling.Give):
    """The two meet at the creature's mouth: a person stoops to a low one, and a high one comes down."""

    def get_ready(self, ctx: ActionContext) -> Outcome | None:
        other, board = name_in(self.target), ctx.board
        row = ctx.world.rows[other]
        if board[c.STATE][row] != c.State.ANIMATED:
            return Failed("unreachable", f"{other} is down")
        if failure := mouthing.cannot_take(ctx, other, self.held(ctx)):
            return failure
        if _are_together(ctx, other):
            return None
        x, y = board[c.ROOT][row].tolist()
        half = min(ctx.world.records(PROPS)[self.held(ctx)].size) / 2
        gap = (_reach_of(ctx, ctx.task.actor) + _reach_of(ctx, other) + half) / ctx[c.HEIGHT]
        if outcome := wait_until_free(ctx, other) or ctx.ensure(StepUpTo(x, y, gap, False, ctx.depth_of(other), other)):
            return outcome
        yaw = -way_to(ctx, x)
        is_turned = abs(headings.turn_between(board[c.GOAL_FACING][row], yaw)) < tuning.ATTENDS_WITHIN
        is_seated = bool(Layers(board, row).clip(Layer.BODY))
        return None if is_seated and (is_turned or not creature_of(ctx.world, other)) else have_stand(ctx, other, yaw)

    def source(self, ctx: ActionContext) -> ClipSource:
        return self._half_for(ctx, ctx.task.actor, "offer")

    def on_clip_start(self, ctx: ActionContext) -> None:
        other, memory = name_in(self.target), ctx.memory(self.Memory)
        x, y = self._meeting(ctx, other).tolist()
        memory.meeting = x, y
        memory.their_hand = hands.RIGHT if creature_of(ctx.world, other) else hands.free_hand(ctx.board, other) or 0
        layers = Layers(ctx.board, ctx.world.rows[other])
        layer = layers.free_for_gesture()
        layers.play(layer, self._half_for(ctx, other, "take"), swap=not memory.their_hand)
        layers.aim(layer, self._aim_of(ctx, other), self.aim_depth(ctx))

    def aim(self, ctx: ActionContext) -> Floats:
        return self._aim_of(ctx, ctx.task.actor)

    def take_effect(self, ctx: ActionContext) -> Failed | None:
        other, memory = name_in(self.target), ctx.memory(self.Memory)
        if self._is_short(ctx, ctx.task.actor, memory.hand) or self._is_short(ctx, other, memory.their_hand):
            return Failed("unreachable", f"{other} did not take {memory.prop}")
        prop_orders.hand_over(ctx.board, memory.prop, other, memory.their_hand)
        ctx.emit("gave", other=other, prop=memory.prop)
        return None

    def _half_for(self, ctx: ActionContext, actor: str, creatures_clip: str) -> ClipSource:
        if creature_of(ctx.world, actor):
            return mouthing.mouth_clip(ctx, actor, creatures_clip)
        return handling.handling_clip(ctx, actor, self.held(ctx))

    def _meeting(self, ctx: ActionContext, other: str) -> Floats:
        """Where the prop's middle will be: before the lower mouth, as high as that lifts and the other comes down."""
        prop, board, places, highest = ctx.world.records(PROPS)[self.held(ctx)], ctx.board, [], math.inf
        for actor in (ctx.task.actor, other):
            row, creature = ctx.world.rows[actor], creature_of(ctx.world, actor)
            neck, head = board[c.JOINTS][row, [Joint.NECK, Joint.HEAD]]
            if creature:
                _, up, ahead = creature.mouth - creature.rest[creature.layout.neck[-1]]
                along = math.sin(board[c.YAW][row])
                places.append(
                    head + np.array([along * ahead, up + LIFTS_HEAD * creature.neck_reach]) - bite_on(prop, along)
                )
            elif not _are_together(ctx, other):
                highest = neck[1] - BELOW_NECK * board[c.HEIGHT][row]
        xs, ys = np.transpose(places)
        return np.array([xs.mean(), min(highest, ys.min())])

    def _aim_of(self, ctx: ActionContext, actor: str) -> Floats:
        """Where that one's mouth or hand is, when the prop is at the meeting."""
        prop = ctx.world.records(PROPS)[self.held(ctx)]
        side = headings.side_of(ctx.board[c.YAW][ctx.world.rows[actor]] / headings.QUARTER_TURN)
        hold = bite_on(prop, side) if creature_of(ctx.world, actor) else np.array([side * prop.grip[0], prop.grip[1]])
        aim: Floats = np.array(ctx.memory(self.Memory).meeting) + hold
        return aim

    def aim_depth(self, ctx: ActionContext) -> float:
        """A creature's mouth stays on its own line."""
        return ctx.depth if ctx.creature else ctx.depth_of(self.target)

    def _is_short(self, ctx: ActionContext, actor: str, hand: int) -> bool:
        row, aim = ctx.world.rows[actor], self._aim_of(ctx, actor)
        height = float(ctx.board[c.HEIGHT][row])
        if creature_of(ctx.world, actor):
            return mouthing.short_by(ctx, actor, aim, self.aim_depth(ctx)) > TAKEN_WITHIN * height + tuning.ARRIVED_M
        return math.dist(ctx.board[c.JOINTS][row, WRISTS[hand]], aim) > tuning.CONTACT * height


def _are_together(ctx: ActionContext, other: str) -> bool:
    return is_borne_by(ctx.board, ctx.task.actor, other) or is_borne_by(ctx.board, other, ctx.task.actor)


def _reach_of(ctx: ActionContext, actor: str) -> float:
    """The level metres from an actor's root to where it holds a prop out."""
    creature = creature_of(ctx.world, actor)
    arm = limb_lengths(ctx.board[c.BONE_LENGTH][ctx.world.rows[actor]])[hands.RIGHT]
    return float(creature.mouth[2] if creature else ARMS_REACH * arm)
