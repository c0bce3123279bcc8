"""The actions that stop or escape a blow, and the guard that leads into a fight."""

from typing import ClassVar, Literal, Self, cast

from msgspec import Struct, structs

from stickstage.protocol import columns as c
from stickstage.protocol.errors import InputError
from stickstage.protocol.records.acting import FOR_EVER, ClipSource, Layer
from stickstage.protocol.records.perches import PERCHES
from stickstage.protocol.scene.values import Seconds
from stickstage.protocol.tasks import Lane, Task
from stickstage.protocol.world import World
from stickstage.services.action_runner.actions.arguments import Named, name_in
from stickstage.services.action_runner.actions.base import Action, ActionContext
from stickstage.services.action_runner.actions.clips.gestures import Gesture, beat_goes_on
from stickstage.services.action_runner.actions.fighting import attacks, parries, strikes, tuning
from stickstage.services.action_runner.actions.fighting.fighter import STANCE, STINTS, Fighter, move_named
from stickstage.services.action_runner.actions.needs import Needs
from stickstage.services.action_runner.actions.outcomes import NEXT_TICK, Done, Outcome
from stickstage.services.action_runner.actions.together import unfinished_parts
from stickstage.services.action_runner.state import headings

ACTIONS = ("block", "dodge", "duck")
FISTS_ONLY = "fists_up"  # the guard of one whose legs are taken


class _Defence(Action):
    """It waits in guard for a blow that somebody has set about, and with none coming makes its move at once."""

    duration: Seconds | str | None = None
    target: Named | str | None = None
    until: Literal["beat"] | None = None
    needs_legs: ClassVar[bool] = True
    stands_first: ClassVar[bool] = False
    name_fields: ClassVar[dict[str, str]] = {"target": "actor"}
    needs: ClassVar[Needs] = ("person's build",)
    is_for_people: ClassVar[bool] = True

    class Memory(Struct):
        beat: int | None = None  # that was under way as it began
        has_moved: bool = False
        answering: str = ""  # whose blow, until that has landed or gone by

    def normalised(self) -> Self:
        return structs.replace(self, duration=None, target=self.duration) if isinstance(self.duration, str) else self

    def check(self, world: World, name: str) -> None:
        if self.duration is not None and self.until:
            raise InputError("give only one of duration and until")

    def least_seconds(self) -> float:
        return self.duration if isinstance(self.duration, float) else 0.0

    def step(self, ctx: ActionContext) -> Outcome:
        memory, fighter = ctx.memory(self.Memory), Fighter(ctx.board, ctx.task.actor)
        if not ctx.elapsed:
            memory.beat = ctx.queues.beat
        lasts = bool(ctx.time_left(self.least_seconds()) or (self.until and beat_goes_on(ctx, memory.beat)))
        ctx.task.idle = bool(self.until) and memory.has_moved
        fighter.keep_guard()
        answered = Fighter(ctx.board, memory.answering) if memory.answering in ctx.world.rows else None
        if answered and parries.pending_attack(answered, fighter.name):
            return NEXT_TICK
        memory.answering = ""
        if memory.has_moved and not lasts:
            return Done() if fighter.can_begin() or not fighter.stint or self._is_due_again(ctx) else NEXT_TICK
        self._defend(ctx, fighter, holds=lasts)
        return NEXT_TICK

    def stop(self, ctx: ActionContext) -> None:
        fighter = Fighter(ctx.board, ctx.task.actor)
        if (stint := fighter.stint) and stint.is_held and stint.move != STANCE:
            fighter.take_stance(tuning.CHANGE_OF_STANCE_S)

    def _defend(self, ctx: ActionContext, fighter: Fighter, *, holds: bool) -> None:
        memory, answer = ctx.memory(self.Memory), cast("parries.Answer", ctx.task.action)
        attacker, seconds = self._first_blow(ctx)
        other = attacker or self._threat(ctx)
        named = other or (Fighter(ctx.board, name_in(self.target)) if self.target else None)
        way = fighter.way_to(named.spot().x) if named and seconds > tuning.TIME_TO_TURN_S else fighter.way
        is_ready = not attacks.square_up(ctx, way, to_strike=not other)
        if attacker and parries.meet(fighter, attacker, answer, holds=holds):
            memory.has_moved, memory.answering = True, attacker.name
            return
        name = parries.move_for(fighter, answer, None)
        is_held = holds and bool(move_named(ctx.world, name).clip.loop)
        is_due = (is_held and not attacker) or not (other or memory.has_moved)
        is_holding = (stint := fighter.stint) and stint.is_held and stint.move != STANCE
        if is_due and is_ready and not is_holding and fighter.can_begin():
            fighter.play(name, way=way, is_held=is_held)
            memory.has_moved = True

    def _first_blow(self, ctx: ActionContext) -> tuple[Fighter | None, float]:
        """Whose blow will get to it first, and in how many seconds."""
        first: tuple[Fighter | None, float] = None, FOR_EVER
        for name in sorted(ctx.board.records(STINTS)):
            coming = self._heeds(name) and parries.pending_attack(Fighter(ctx.board, name), ctx.task.actor)
            if coming and coming[1] < first[1]:
                first = Fighter(ctx.board, name), coming[1]
        return first

    def _threat(self, ctx: ActionContext) -> Fighter | None:
        """The nearest of those who are about to throw a blow at it."""
        names = (name for name in ctx.queues.actors() if name in ctx.world.rows and self._heeds(name))
        threats = [Fighter(ctx.board, name) for name in sorted(names) if _means_to_strike(ctx, name)]
        return min((own for own in threats if own.is_up), key=lambda own: abs(own.root[0] - ctx.root[0]), default=None)

    def _is_due_again(self, ctx: ActionContext) -> bool:
        """Whether its next action is a defence, which a blow that is on its way leaves no time to wait for."""
        following = ctx.queues.after(ctx.task)
        return bool(following and following.action in ACTIONS and self._first_blow(ctx)[0])

    def _heeds(self, name: str) -> bool:
        return self.target is None or name_in(self.target) == name


def _means_to_strike(ctx: ActionContext, name: str) -> bool:
    """Whether that actor's action is a blow at this one that has yet to land, or is a blow before such a one."""
    if not (task := ctx.queues.front(name)):
        return False
    blows = [part for part in unfinished_parts(task) if part.action in strikes.ACTIONS]
    if blows and (following := ctx.queues.after(task)) and following.action in strikes.ACTIONS:
        is_in_next_beat = following.lane is Lane.BEAT and following.rank != ctx.queues.beat
        blows += [] if is_in_next_beat else [following]
    return any(ctx.task.actor in ctx.registry.action_of(own).names() and not _has_acted(ctx, own) for own in blows)


def _has_acted(ctx: ActionContext, blow: Task) -> bool:
    return blow.memory is not None and ctx.within(blow).memory(strikes.Punch.Memory).has_acted


class Block(_Defence):
    """Stops the blow that is coming, with an arm, a shin or a weapon: or every blow, for `duration` or `until` the
    beat's end.
    """


class Dodge(_Defence):
    """Sways, springs or hops out of the way of the blow that is coming: or of every blow, as `block` does."""


class Duck(_Defence):
    """Drops under a blow at the head, or stays down for `duration`. It does not escape a lower one."""


class Guard(Gesture):
    """Steps into a fighting stance, with both fists up, and bobs like a boxer."""

    def step(self, ctx: ActionContext) -> Outcome:
        """The fists stay up if a blow or a defence is to follow."""
        outcome, memory = super().step(ctx), ctx.memory(self.Memory)
        following = ctx.queues.after(ctx.task)
        if memory.layer is None or not following or following.action not in (*strikes.ACTIONS, *ACTIONS, "fight"):
            return outcome
        if memory.began == ctx.world.tick:
            ctx.layers.stay_in_loop(memory.layer)
        if not (memory.leaving or isinstance(outcome, Done)):
            return outcome
        if memory.layer is Layer.BODY and not headings.is_frontal(ctx[c.GOAL_FACING]):
            fighter = Fighter(ctx.board, ctx.task.actor)
            fighter.take_stance()
            fighter.cut_short()
            memory.layer = None  # which is no longer its own to stop
        return Done()

    def _source(self, ctx: ActionContext) -> ClipSource:
        source = super()._source(ctx)
        return source if self._has_legs(ctx) else structs.replace(source, name=FISTS_ONLY)

    def _is_mirrored(self, ctx: ActionContext) -> bool:
        """In a stance, the side leads that would in a fight."""
        if self.hand or not self._has_legs(ctx):
            return super()._is_mirrored(ctx)
        fighter = Fighter(ctx.board, ctx.task.actor)
        return fighter.usual_swap(fighter.way)

    def _has_legs(self, ctx: ActionContext) -> bool:
        """Not in a posture, nor on a perch, nor `together` with an action that takes them."""
        if (layer := ctx.memory(self.Memory).layer) is not None:
            return layer is Layer.BODY
        clip, task = ctx.layers.clip(Layer.BODY), ctx.queues.front(ctx.task.actor)
        if (clip and clip.is_posture) or ctx.board.get(PERCHES, ctx.task.actor):
            return False
        others = [part for part in unfinished_parts(task) if part.action != ctx.task.action] if task else []
        return not any(ctx.registry.action_of(part).takes_legs(ctx.within(part)) for part in others)
