"""How a walker minds the platforms that are moving: it walks about on one, and waits to get on, off or past."""

import numpy as np
from msgspec import Struct

from stickstage.kinematics.terrain import is_near
from stickstage.protocol import columns as c
from stickstage.protocol.records.platforms import ON_TOP_M, PLATFORMS, Platform
from stickstage.protocol.tables import PROPS
from stickstage.protocol.tasks import Lane
from stickstage.protocol.world import World
from stickstage.services.action_runner.actions.base import ActionContext
from stickstage.services.action_runner.actions.outcomes import Running
from stickstage.services.action_runner.platforms import tuning
from stickstage.services.action_runner.routes.search import Route

Place = tuple[float, float | None]
WAITING = Running(tuning.WATCH_S)


class Mooring(Struct, frozen=True):
    """Ties the place and the depth that were `asked` for to a platform, by how far they are from its left end."""

    asked: tuple[Place, float]
    platform: str
    along: float
    deeper: float

    def destination(self, world: World) -> tuple[float, float, float]:
        """Its x, y and depth now."""
        platform = world.records(PLATFORMS)[self.platform]
        return platform.box[0] + self.along, platform.box[3], platform.block.depth + self.deeper


def mooring_for(ctx: ActionContext, place: Place, depth: float, last: Mooring | None) -> Mooring | None:
    """For a place on the same moving platform as the actor. `last` is what this returned before."""
    if last and last.asked == (place, depth):
        return last
    for name, platform in ctx.world.records(PLATFORMS).items():
        is_on_it = _is_over(ctx, platform, place) and is_near(depth, platform.block.depth)
        if platform.is_moving and is_on_it and _stands_on(ctx, platform):
            return Mooring((place, depth), name, place[0] - platform.box[0], depth - platform.block.depth)
    return None


def must_wait(ctx: ActionContext, place: Place) -> bool:
    """Whether the way to that place goes on, off or through the path of a moving platform, or there is none as yet."""
    platforms = ctx.world.records(PLATFORMS).values()
    moving = [own for own in platforms if own.is_moving and is_near(own.block.depth, ctx.depth)]
    if not (moving or _is_one_due(ctx)) or ctx[c.MOTION] > c.Motion.TURNING or ctx.board[c.LEAPING][ctx.row, 2]:
        return False
    if under := next((own for own in moving if _stands_on(ctx, own)), None):
        return not _is_over(ctx, under, place)
    route = ctx.nav_graph.route(ctx.root, *place, agile=True)
    return route is None or any(_is_about_to_cross(ctx, route, own) for own in moving)


def is_any_moving(ctx: ActionContext) -> bool:
    """Whether any platform is moving, or is about to."""
    return any(own.is_moving for own in ctx.world.records(PLATFORMS).values()) or _is_one_due(ctx)


def due_to_look_again(world: World) -> list[str]:
    """The walkers near a moving platform: as it sets off, and from time to time after that."""
    moving = [own for own in world.records(PLATFORMS).values() if own.is_moving]
    sets_off_or_stops = any(not (own.sweep and any(own.step)) for own in moving)
    if not moving or (world.tick % round(tuning.WATCH_S * c.TICK_RATE) and not sets_off_or_stops):
        return []
    left, _, right, _ = np.array([own.sweep or own.box for own in moving]).T
    x = world[c.ROOT][:, :1]
    is_close = (left - tuning.WATCHED_WITHIN_M < x) & (x < right + tuning.WATCHED_WITHIN_M)
    return [world.names[row] for row in np.flatnonzero(is_close.any(axis=1) & (world[c.GOAL_SPEED] > 0))]


def _is_one_due(ctx: ActionContext) -> bool:
    """Whether this beat has a solid prop move, at once or after a set wait."""
    if (beat := ctx.queues.beat) is None or not (solid := ctx.world.derived(_solid_props, PROPS)):
        return False
    for name in solid.intersection(ctx.queues.actors()):
        actions = (task.action for task in ctx.queues.of(name) if task.lane is Lane.BEAT and task.rank == beat)
        if next((action for action in actions if action != "wait"), None) in ("move_to", "set_data"):
            return True
    return False


def _solid_props(world: World) -> set[str]:
    return {name for name, prop in world.records(PROPS).items() if prop.solid}


def _stands_on(ctx: ActionContext, platform: Platform) -> bool:
    (x, y), (left, _, right, top) = ctx.root, platform.box
    return left <= x <= right and abs(y - top) < ON_TOP_M and bool(is_near(ctx.depth, platform.block.depth))


def _is_over(ctx: ActionContext, platform: Platform, place: Place) -> bool:
    (x, y), (left, _, right, top) = place, platform.box
    return left <= x <= right and (y is None or -tuning.THRESHOLD <= (y - top) / ctx[c.HEIGHT] <= 1)


def _is_about_to_cross(ctx: ActionContext, route: Route, platform: Platform) -> bool:
    """One who is in its path already does best to go on, unless that is by a leap."""
    (x, y), height, (left, bottom, right, top) = ctx.root, ctx[c.HEIGHT], platform.sweep or platform.box
    end_x, end_y = route.leaps[0].end if route.leaps else route.end
    is_past = max(x, end_x) < left - tuning.FLESH * height or min(x, end_x) > right + tuning.FLESH * height
    if is_past or bottom > max(y, end_y) + height or top < min(y, end_y) - ON_TOP_M:
        return False
    if left < x < right and not route.leaps:
        return False
    gap = min(max(left - x, x - right), abs(route.leaps[0].start[0] - x) if route.leaps else np.inf)
    # One who has stopped does not set off again for the little that it has stopped short by.
    braking = tuning.BRAKING_S * ctx[c.GOAL_SPEED] or height
    return gap < tuning.KEEPS_OFF * height + braking
