"""Carrying a prop or a person, and putting either down."""

from typing import Annotated, ClassVar

from msgspec import Meta

from stickstage.protocol.world import World
from stickstage.services.action_runner.actions import needs
from stickstage.services.action_runner.actions.arguments import Named, Target, TargetDepth, name_in
from stickstage.services.action_runner.actions.base import Action, ActionContext
from stickstage.services.action_runner.actions.contact import handling
from stickstage.services.action_runner.actions.contact.aiming import Aimed
from stickstage.services.action_runner.actions.handling import loads, tuning
from stickstage.services.action_runner.actions.handling.burdens import BURDENS
from stickstage.services.action_runner.actions.handling.cradling import Lower, Scoop
from stickstage.services.action_runner.actions.handling.lifting import Lift, SetDown
from stickstage.services.action_runner.actions.needs import Needs
from stickstage.services.action_runner.actions.outcomes import Done, Failed, Outcome, Running

Place = Annotated[Target | None, Meta(description="A place, or an actor or a prop to bring it to")]


class Carry(Action):
    """Lifts a prop from the knees, or takes up someone who stands or lies. It takes that `to` a place and puts it
    down there, or else keeps it until told to `drop` it.
    """

    target: Named | str
    to: Place = None
    depth: TargetDepth = None
    needs_legs: ClassVar[bool] = True
    name_fields: ClassVar[dict[str, str]] = {"target": "thing", "to": "thing"}
    whole_fields: ClassVar[tuple[str, ...]] = ("target",)
    needs: ClassVar[Needs] = ("hand or jaw",)

    def check_body(self, world: World, actor: str, name: str) -> None:
        super().check_body(world, actor, name)
        if name_in(self.target) in world.rows:
            needs.require(world, actor, ("hand",), "carry somebody")

    def step(self, ctx: ActionContext) -> Outcome:
        load = Named(name_in(self.target))
        if self.to == load:
            return Failed("unreachable", f"{load.actor} cannot be carried to itself")
        if outcome := self._take_up(ctx, load):
            return outcome
        if self.to is None:
            return Done()
        deliver = Lower if load.actor in ctx.world.rows else SetDown
        return ctx.do("deliver", deliver(target=load, to=self.to, depth=self.depth)) or Done()

    def stop(self, ctx: ActionContext) -> None:
        """Unless the load has been delivered, it starts again when it resumes, from whatever it then holds."""
        deliver = ctx.task.children.get("deliver")
        if not (deliver and ctx.within(deliver).memory(Aimed.Memory).has_acted):
            ctx.forget()

    def _take_up(self, ctx: ActionContext, load: Named) -> Running | Failed | None:
        if load.actor in ctx.world.rows:
            return ctx.do("lift", Scoop(load))
        too_heavy = loads.too_heavy(ctx, load.actor, tuning.HEAVIEST_CARRIED, "lift")
        if loads.prop_named(ctx, load.actor).carry != "hugged":
            return too_heavy or loads.out_of_play(ctx, load.actor) or ctx.do("lift", handling.PickUp(load))
        strains = sum(loads.weight(ctx, load.actor) >= weight for weight in tuning.STRAINS_FROM)
        return ctx.do("lift", Lift(load, 1 if too_heavy else strains))


class Drop(handling.Drop):
    """Lets a prop fall, by default the last one taken, or goes and puts it down `on` another. A person who is being
    carried is put down.
    """

    name_fields: ClassVar[dict[str, str]] = {"target": "thing", "on": "prop"}

    def step(self, ctx: ActionContext) -> Outcome:
        burden, named = ctx.board.get(BURDENS, ctx.task.actor), dict(self.named()).get("target")
        if (lower := ctx.task.children.get("lower")) is not None:
            return ctx.do("lower", ctx.registry.action_of(lower)) or Done()
        if burden and named in (None, burden.load):
            return ctx.do("lower", Lower(Named(burden.load), self.on)) or Done()
        return super().step(ctx)
