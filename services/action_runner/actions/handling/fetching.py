"""Finds the food or the vessel that an action is to use, and has the actor go and get it."""

from collections.abc import Callable

from stickstage.formats.scene.props.provisions import Provision, provision_of
from stickstage.protocol.scene.props import Prop
from stickstage.protocol.tables import ASSETS
from stickstage.services.action_runner.actions.arguments import Named, name_in
from stickstage.services.action_runner.actions.base import ActionContext
from stickstage.services.action_runner.actions.contact.handling import PickUp
from stickstage.services.action_runner.actions.handling import loads
from stickstage.services.action_runner.actions.outcomes import Failed, Running
from stickstage.services.action_runner.state import prop_orders


def provision(ctx: ActionContext, prop: Prop) -> Provision:
    """What takes both arms is neither eaten nor poured."""
    return Provision() if prop.carry == "hugged" else provision_of(prop.kind, ctx.world.records(ASSETS))


def must_fetch(ctx: ActionContext, named: Named | str | None) -> bool:
    return named is not None and name_in(named) not in prop_orders.held_by(ctx.board, ctx.task.actor)


def in_hand(
    ctx: ActionContext, named: Named | str | None, verb: str, suits: Callable[[Provision], bool]
) -> str | Running | Failed:
    """The prop that is `named`, once the actor has it. With none named, the last that it took of those that suit."""
    if named is None:
        held = (name for name in prop_orders.held_by(ctx.board, ctx.task.actor) if not _is_hidden(ctx, name))
        found = next((name for name in held if suits(provision(ctx, loads.prop_named(ctx, name)))), None)
        return found or Failed("not_holding", f"{ctx.task.actor} is holding nothing to {verb}")
    name = name_in(named)
    if not suits(provision(ctx, loads.prop_named(ctx, name))):
        return Failed("unsuitable", f"{name} is nothing to {verb}")
    if _is_hidden(ctx, name):
        return Failed("unreachable", f"{name} is hidden, or has been eaten")
    return ctx.do("fetch", PickUp(Named(name))) or name


def _is_hidden(ctx: ActionContext, name: str) -> bool:
    return prop_orders.order_of(ctx.board, name).hidden
