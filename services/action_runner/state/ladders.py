"""The ladders that stand on the stage."""

from stickstage.kinematics.terrain import is_near
from stickstage.protocol.records.acting import PROP_POSES, PropPoses
from stickstage.protocol.tables import ONLY, PROPS
from stickstage.protocol.world import World
from stickstage.services.action_runner.routes.ladders import Ladder
from stickstage.services.action_runner.state.locations import depth_of, pose_of, prop_rows


def ladders_near(world: World, *depths: float) -> tuple[Ladder, ...]:
    """Those that can be climbed from each of those depths."""
    ladders = filter(None, (ladder_named(world, name) for name in world.derived(_names, PROPS)))
    return tuple(ladder for ladder in ladders if all(is_near(ladder.depth, depth) for depth in depths))


def ladder_named(world: World, name: str) -> Ladder | None:
    """None for any other prop, and for a ladder that is loose, hidden or held."""
    if name not in world.derived(_names, PROPS) or not is_in_place(world, name):
        return None
    prop, (x, y, *_) = world.records(PROPS)[name], pose_of(world, name)
    width, height = prop.size
    return Ladder(name, x, y - height / 2, y + height / 2, width, depth_of(world, name), prop.rungs)


def is_in_place(world: World, name: str) -> bool:
    """Whether a prop is fixed on the stage, so that it bears a climber's weight."""
    prop = world.records(PROPS)[name]
    if prop.loose or prop.screen:
        return False
    if (poses := world.records(PROP_POSES).get(ONLY)) is None:
        return not (prop.hidden or prop.held_by)
    row = prop_rows(world)[name]
    return bool(PropPoses(poses).presence[row] > 0 and PropPoses(poses).holder[row] < 0)


def _names(world: World) -> list[str]:
    return [name for name, prop in world.records(PROPS).items() if prop.rungs]
