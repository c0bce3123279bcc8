"""Chooses the action that takes the place of a person's, when a creature does it or is its target."""

from msgspec import structs

from stickstage.protocol.world import World
from stickstage.services.action_runner.actions.base import Action
from stickstage.services.action_runner.actions.clips import postures
from stickstage.services.action_runner.actions.contact import handling
from stickstage.services.action_runner.actions.creatures import giving, horseback, mouthing, sitting, snapping
from stickstage.services.action_runner.actions.handling import carrying, catching, eating
from stickstage.services.action_runner.actions.riding import ride
from stickstage.services.action_runner.state.creatures import creatures_layouts

# Each has the arguments of the action that it stands in for.
_BY_A_CREATURE: dict[type[Action], type[Action]] = {
    handling.PickUp: mouthing.TakeInMouth,
    handling.Give: giving.PassByMouth,
    carrying.Drop: mouthing.Release,
    carrying.Carry: mouthing.CarryInMouth,
    catching.Catch: snapping.Snap,
    eating.Eat: mouthing.Chew,
    postures.Sit: sitting.SitUpOn,
}
_TO_A_CREATURE: dict[type[Action], type[Action]] = {
    handling.Give: giving.PassByMouth,
    ride.RideTo: horseback.RideCreature,
}


def with_creatures(action: Action, world: World, actor: str) -> Action:
    """The action itself, if neither its actor nor its target makes a difference to it."""
    creatures, kind = creatures_layouts(world), type(action)
    variant = _BY_A_CREATURE.get(kind) if actor in creatures else None
    if kind in _TO_A_CREATURE and dict(action.named()).get("target") in creatures:
        variant = _TO_A_CREATURE[kind]
    return variant(**structs.asdict(action)) if variant else action
