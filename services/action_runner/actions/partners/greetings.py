"""The hug and the high five. Whoever is ready first plays both halves."""

from typing import Annotated, ClassVar

import numpy as np
from msgspec import Meta

from stickstage.kinematics.skeleton import Bone, Joint, limb_lengths
from stickstage.kinematics.steering.inputs import Aim
from stickstage.protocol import columns as c
from stickstage.protocol.records.acting import ClipSource, Layer
from stickstage.protocol.records.holds import HOLDS, Clasp, OnBody
from stickstage.protocol.scene.values import Seconds
from stickstage.services.action_runner.actions.base import ActionContext
from stickstage.services.action_runner.actions.contact.positioning import Meet, have_stand, is_occupied, wait_until_free
from stickstage.services.action_runner.actions.going import travel
from stickstage.services.action_runner.actions.going.travel import Pace, Travel
from stickstage.services.action_runner.actions.going.turning import way_to
from stickstage.services.action_runner.actions.outcomes import NEXT_TICK, Done, Failed, Outcome, Running
from stickstage.services.action_runner.actions.partners import tuning
from stickstage.services.action_runner.actions.partners.pairing import WithPartner, mean_height
from stickstage.services.action_runner.state import hands, holds
from stickstage.services.action_runner.state.blackboard import Blackboard
from stickstage.services.action_runner.state.layers import Layers, clip_of
from stickstage.services.action_runner.state.locations import exists

_GESTURE_LAYERS = (Layer.GESTURE, Layer.SECOND_GESTURE)
_CROUCH = "crouch_to"


class _Greeting(WithPartner):
    """Its clip has its action's name. The taller of the two crouches, if the other is much shorter."""

    above: ClassVar[float]  # how far one's neck may be over the other's before it crouches, in its own heights

    class Memory(WithPartner.Memory):
        began: int | None = None  # the tick at which the clips did
        joined: bool = False  # the partner began it
        has_met: bool = False

    def gap(self, ctx: ActionContext, partner: str) -> float:
        """At which the clips begin, in the mean of the two heights."""
        raise NotImplementedError

    def cycles(self) -> float:
        return 1

    def get_ready(self, ctx: ActionContext, partner: str) -> Running | Failed | None:
        return None

    def join_hands(self, ctx: ActionContext, actor: str, other: str) -> None:
        """Gives one of the two its holds, as the clips begin."""
        raise NotImplementedError

    def meanwhile(self, ctx: ActionContext, partner: str, seconds: float) -> None:
        """Called in each tick, so long after the clips began."""

    def with_partner(self, ctx: ActionContext, partner: str) -> Outcome:
        memory, source = ctx.memory(self.Memory), ClipSource(name=ctx.task.action)
        if memory.began is None:
            if self._is_playing(ctx, ctx.task.actor):
                memory.joined |= any(
                    hold.target.other == partner for hold in holds.of(ctx.board, ctx.task.actor).values()
                )
                return NEXT_TICK
            if outcome := Done() if memory.joined or memory.has_met else self._meet(ctx, partner):
                return outcome
            self._begin(ctx, partner)
        assert memory.began is not None
        clip, seconds = clip_of(ctx.world, source), (ctx.world.tick - memory.began) / c.TICK_RATE
        if seconds >= clip.length(self.cycles()) and not ctx[c.GOAL_SPEED]:
            return Done()
        if self._has_left(ctx, partner):
            return Done() if memory.has_met else Failed("missed", f"{partner} has turned to something else")
        if not memory.has_met and seconds > clip.moment + tuning.MEETS_WITHIN_S:
            memory.has_met = True
            if not any(holds.is_met(ctx.board, own, hand) for own in (ctx.task.actor, partner) for hand in holds.BOTH):
                return Failed("missed", f"{ctx.task.actor} cannot reach {partner}")
        self.meanwhile(ctx, partner, seconds)
        return NEXT_TICK

    def stop(self, ctx: ActionContext) -> None:
        """Both leave off. It begins again when it resumes, unless the two had met."""
        memory = ctx.memory(self.Memory)
        travel.halt(ctx)
        pairs = ((ctx.task.actor, memory.partner), (memory.partner, ctx.task.actor))
        for actor, other in pairs if memory.began is not None else ():
            if actor in ctx.world.rows:
                holds.let_go(ctx.board, actor, other, self._hands_in_it(ctx, actor))
                _leave_off(ctx.board, actor)
        memory.began, ctx.task.children = None, {}

    def crouch_of(self, ctx: ActionContext, actor: str, other: str) -> float:
        """The share of a full one."""
        rows = [ctx.world.rows[actor], ctx.world.rows[other]]
        own, theirs = ctx.board[c.HEIGHT][rows]
        share = min(((own - theirs) * tuning.NECK / own - self.above) / tuning.FULL_CROUCH, 1.0)
        return round(float(share), 2) if share > tuning.LEAST_CROUCH else 0.0

    def knee_room(self, ctx: ActionContext, partner: str) -> float:
        actor = ctx.task.actor
        return tuning.KNEE_ROOM * max(self.crouch_of(ctx, actor, partner), self.crouch_of(ctx, partner, actor))

    def _meet(self, ctx: ActionContext, partner: str) -> Running | Failed | None:
        for actor in (ctx.task.actor, partner):
            if not hands.empty(ctx.board, actor):
                return Failed("hands_full", f"{actor} has no hand to spare")
        if self._is_playing(ctx, partner):
            return NEXT_TICK
        outcome = wait_until_free(ctx, partner) or self.get_ready(ctx, partner)
        return outcome or ctx.ensure(Meet(partner, self.gap(ctx, partner) + self.knee_room(ctx, partner)))

    def _begin(self, ctx: ActionContext, partner: str) -> None:
        ctx.memory(self.Memory).began, source = ctx.world.tick, ClipSource(name=ctx.task.action)
        seconds = float(clip_of(ctx.world, source).length(self.cycles()))
        for actor, other in ((ctx.task.actor, partner), (partner, ctx.task.actor)):
            layers = Layers(ctx.board, ctx.world.rows[actor])
            layer = layers.free_for_gesture()
            layers.play(layer, source, cycles=self.cycles(), swap=hands.RIGHT not in hands.empty(ctx.board, actor))
            if strength := self.crouch_of(ctx, actor, other):
                crouch = ClipSource(name=_CROUCH, strength=strength)
                cycles = max(seconds - float(clip_of(ctx.world, crouch).length(0)), 0.0)  # its loop lasts a second
                layers.play(_GESTURE_LAYERS[layer is Layer.GESTURE], crouch, cycles=cycles)
        self.join_hands(ctx, ctx.task.actor, partner)

    def _hands_in_it(self, ctx: ActionContext, actor: str) -> tuple[int, ...]:
        """Those whose holds end with the greeting. Two who hold hands go on doing so."""
        return tuple(hand for hand, hold in holds.of(ctx.board, actor).items() if hold.until is not None)

    def _is_playing(self, ctx: ActionContext, actor: str) -> bool:
        layers = Layers(ctx.board, ctx.world.rows[actor])
        return any(layers.source(layer) == ClipSource(name=ctx.task.action) for layer in _GESTURE_LAYERS)

    def _has_left(self, ctx: ActionContext, partner: str) -> bool:
        return is_occupied(ctx.board, ctx.queues, ctx.registry, partner, but_for=ctx.task)


class HighFive(_Greeting):
    """Goes up to someone, by default whoever is nearest, and slaps their raised palm. The other joins in unasked."""

    above: ClassVar[float] = tuning.HIGH_FIVE_ABOVE

    def gap(self, ctx: ActionContext, partner: str) -> float:
        both = [ctx.row, ctx.world.rows[partner]]
        arms, heights = limb_lengths(ctx.board[c.BONE_LENGTH][both])[:, hands.RIGHT], ctx.board[c.HEIGHT][both]
        return float(tuning.HIGH_FIVE_GAP * arms.sum() / heights.mean() * np.sqrt(heights.min() / heights.max()))

    def join_hands(self, ctx: ActionContext, actor: str, other: str) -> None:
        moment, (closing_s, staying_s) = clip_of(ctx.world, ClipSource(name="high_five")).moment, tuning.SLAP_S
        slapping = {name: max(hands.empty(ctx.board, name)) for name in (actor, other)}
        for one, two in ((actor, other), (other, actor)):
            clasp = Clasp(two, slapping[two])
            holds.take(ctx.board, one, slapping[one], clasp, (moment - closing_s, moment), moment + staying_s)


class Hug(_Greeting):
    """Goes up to someone, by default whoever is nearest, and hugs them for `duration`. The other joins in unasked."""

    duration: Annotated[Seconds, Meta(description="For which the arms are closed")] = tuning.HUG_S
    above: ClassVar[float] = tuning.HUG_ABOVE

    def gap(self, ctx: ActionContext, partner: str) -> float:
        return tuning.HUG_GAP

    def least_seconds(self) -> float:
        return self.duration

    def cycles(self) -> float:
        return self.duration / tuning.HUG_S  # which is as long as the clip's loop

    def get_ready(self, ctx: ActionContext, partner: str) -> Running | Failed | None:
        return have_stand(ctx, partner)

    def join_hands(self, ctx: ActionContext, actor: str, other: str) -> None:
        closed = clip_of(ctx.world, ClipSource(name="hug")).cycle[0]
        for one, two in ((actor, other), (other, actor)):
            for hand in hands.empty(ctx.board, one):
                closing = (closed - tuning.ARMS_CLOSE_S, closed)
                holds.take(ctx.board, one, hand, _on_back(ctx, one, two, hand), closing, closed + self.duration)

    def meanwhile(self, ctx: ActionContext, partner: str, seconds: float) -> None:
        """The actor steps in while the arms are open, and back as they let go."""
        actor, row = ctx.task.actor, ctx.world.rows[partner]
        for one, two in ((actor, partner), (partner, actor)):
            for hand in self._hands_in_it(ctx, one):
                holds.move(ctx.board, one, hand, _on_back(ctx, one, two, hand))
        is_parting = seconds > clip_of(ctx.world, ClipSource(name="hug")).cycle[0] + self.duration
        both, height = [ctx.row, row], mean_height(ctx.board, actor, partner)
        trunks = tuning.TRUNK_ROOM * ctx.board[c.BONE_RADIUS][both, Bone.TORSO].sum()
        closed = float(tuning.CLOSED_GAP * ctx.board[c.HEIGHT][both].min() + trunks)
        gap = (tuning.HUG_GAP * height if is_parting else closed) + self.knee_room(ctx, partner) * height
        x, y = ctx.board[c.ROOT][row].tolist()
        way, pace = way_to(ctx, x), Pace(tuning.STEP_IN_M_S, run=False)
        place = ctx.nav_graph.beside((x, y), -way * gap) or ctx.root
        if not isinstance(ctx.ensure(Travel(pace, *place, way, ctx.depth_of(partner), partner, Aim.EXACT)), Running):
            travel.halt(ctx)


def end_forsaken_greetings(board: Blackboard) -> None:
    """One whose partner has been removed from the stage does not go on greeting the air."""
    for actor in sorted(board.records(HOLDS).keys() & board.world.rows.keys()):
        if not all(exists(board.world, hold.target.other) for hold in holds.of(board, actor).values()):
            _leave_off(board, actor)


def _leave_off(board: Blackboard, actor: str) -> None:
    layers = Layers(board, board.world.rows[actor])
    for layer in _GESTURE_LAYERS:
        if (source := layers.source(layer)) and source.name in ("hug", "high_five", _CROUCH):
            layers.stop(layer)


def _on_back(ctx: ActionContext, actor: str, other: str, hand: int) -> OnBody:
    """Where that hand of the one goes on the other's back."""
    board, row, their_row = ctx.board, ctx.world.rows[actor], ctx.world.rows[other]
    y = board[c.JOINTS][row, Joint.NECK, 1] - tuning.HUGGING_HANDS[hand] * board[c.HEIGHT][row]
    hip, neck = board[c.JOINTS][their_row, [Joint.HIP, Joint.NECK], 1]
    way = 1.0 if board[c.ROOT][their_row, 0] > board[c.ROOT][row, 0] else -1.0
    share = float(np.clip((y - hip) / max(neck - hip, 1e-3), *tuning.ON_THE_BACK))
    arm = limb_lengths(board[c.BONE_LENGTH][row])[hand]
    round_it = 1 - tuning.ROUND_THE_BACK * float(board[c.BONE_RADIUS][their_row, Bone.TORSO] / arm)
    return OnBody(other, "spine", share, towards=(way * round_it, 0.0, way * (hand - 0.5)))
