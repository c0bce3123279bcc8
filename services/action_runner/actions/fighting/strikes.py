"""The actions that throw one blow."""

from collections.abc import Callable
from typing import Annotated, ClassVar, Self

from msgspec import Meta, Struct, structs

from stickstage.formats.document.keys import lookup
from stickstage.library import catalog
from stickstage.protocol.records.acting import Layer
from stickstage.protocol.scene.props import WhichHand
from stickstage.protocol.tables import ASSETS, CAST, PROPS, SETTINGS
from stickstage.protocol.world import World
from stickstage.services.action_runner.actions.arguments import Named, name_in
from stickstage.services.action_runner.actions.base import Action, ActionContext
from stickstage.services.action_runner.actions.fighting import attacks, tuning
from stickstage.services.action_runner.actions.fighting.fighter import Attack, Fighter
from stickstage.services.action_runner.actions.going import travel
from stickstage.services.action_runner.actions.needs import Needs
from stickstage.services.action_runner.actions.outcomes import NEXT_TICK, Done, Failed, Outcome, done_in, in_whole_ticks
from stickstage.services.action_runner.state import hands

ACTIONS = ("punch", "kick", "swing", "push")
TWO_HANDED = "smash"  # the swing for what is hugged

Force = Annotated[float, Meta(gt=0, le=10, description="times the usual")]
Speed = Annotated[float, Meta(ge=0.1, le=1.5, description="times the usual")]


class _Strike(Action):
    """It is done as soon as another move may follow, so blows in a list flow into one another."""

    target: Named | str | None = None
    force: Force = 1.0
    style: str | None = None
    speed: Speed = 1.0
    hand: WhichHand | None = None
    needs_legs: ClassVar[bool] = True
    stands_first: ClassVar[bool] = False
    usual_style: ClassVar[str]

    class Memory(Struct):
        began: int | None = None  # the tick at which the blow was thrown
        has_acted: bool = False
        layer: Layer | None = None  # that it is played on

    def resolved(self, world: World, actor: str, find_actor: Callable[[str], str]) -> Self:
        """`punch: jab` names a style, unless somebody or something is called that."""
        word, styles = self.target, [*catalog.names("blows"), *world.record(SETTINGS).blows]
        if self.style or not isinstance(word, str) or not lookup(word, styles):
            return self
        is_taken = lookup(word, [*world.rows, *world.records(PROPS)])
        return self if is_taken else structs.replace(self, target=None, style=word)

    def check(self, world: World, name: str) -> None:
        self._blow(world, name, self.usual_style)

    def step(self, ctx: ActionContext) -> Outcome:
        memory, fighter = ctx.memory(self.Memory), Fighter(ctx.board, ctx.task.actor)
        stint = fighter.stint
        attack = stint.attack if stint and stint.attack and stint.attack.began == memory.began else None
        if not memory.has_acted:
            if attack is None or attack.verdict == "spoilt":
                return self._throw(ctx, fighter)
            if attack.verdict == "pending":
                return NEXT_TICK
            memory.has_acted = True
            if attack.verdict == "missed" and attack.target:
                return Failed("missed", f"{attack.target} was out of reach")
        if stint:
            return NEXT_TICK if in_whole_ticks(fighter.busy_for()) else Done()
        return done_in(0.0 if memory.layer is None else ctx.layers.seconds_left(memory.layer))

    def stop(self, ctx: ActionContext) -> None:
        """A blow that is interrupted before it lands is drawn back."""
        fighter = Fighter(ctx.board, ctx.task.actor)
        if not (stint := fighter.stint):
            travel.halt(ctx)
        elif stint.attack and stint.attack.verdict == "pending":
            fighter.take_stance(tuning.CHANGE_OF_STANCE_S)

    def attack(self, ctx: ActionContext, fighter: Fighter) -> Attack | Failed:
        """What it throws, at nobody yet."""
        return Attack(blow=self._blow(ctx.world, ctx.task.action, self.usual_style))

    def _throw(self, ctx: ActionContext, fighter: Fighter) -> Outcome:
        target = name_in(self.target) if self.target else ""
        if (other := ctx.world.records(CAST).get(target)) and other.scenery:
            return Failed("missed", f"{target} is scenery, which nothing touches")
        if isinstance(attack := self.attack(ctx, fighter), Failed):
            return attack
        if other:
            Fighter(ctx.board, target).keep_guard()
        attack = structs.replace(attack, target=target, force=self.force)
        if outcome := attacks.throw(ctx, attack, self.speed, self._hand()):
            return outcome
        memory = ctx.memory(self.Memory)
        memory.began, memory.layer = ctx.world.tick, Layer.BODY
        return NEXT_TICK

    def _hand(self) -> int | None:
        return hands.NAMES.index(self.hand) if self.hand else None

    def _blow(self, world: World, action: str, otherwise: str) -> str:
        from stickstage.formats.motion.blow import blow_name  # the YAML reader is slow to load

        return blow_name(self.style or otherwise, action, world.record(SETTINGS).blows, world.records(ASSETS))


class Punch(_Strike):
    """Steps into range and punches, or punches the air: a `jab`, `straight`, `cross`, `hook`, `uppercut`, `dig` or
    `body` blow. The usual `force` staggers, and 2 knocks down.
    """

    usual_style: ClassVar[str] = "cross"


class Kick(_Strike):
    """Steps into range and kicks, or kicks the air: `front`, `snap`, `roundhouse`, `sweep`, `flying` or `spinning`.
    The usual `force` knocks down, and 0.3 only staggers.
    """

    usual_style: ClassVar[str] = "front"
    needs: ClassVar[Needs] = ("person's build",)


class Push(_Strike):
    """Steps into range and shoves with both hands. The usual `force` knocks down, and 0.3 only staggers."""

    usual_style: ClassVar[str] = "shove"


class Swing(_Strike):
    """Steps into range and strikes with whatever it holds: a `slash`, `chop`, `stab` or two-handed `smash`. The usual
    `force` knocks down, and 0.3 only staggers.
    """

    usual_style: ClassVar[str] = "slash"

    def attack(self, ctx: ActionContext, fighter: Fighter) -> Attack | Failed:
        if not (weapon := fighter.weapon(self._hand())):
            where = f" in its {self.hand} hand" if self.hand else ""
            return Failed("not_holding", f"{fighter.name} holds nothing{where} to swing")
        is_hugged = ctx.world.records(PROPS)[weapon].carry == "hugged"
        blow = self._blow(ctx.world, ctx.task.action, TWO_HANDED if is_hugged else self.usual_style)
        return Attack(blow=blow, weapon=weapon)
